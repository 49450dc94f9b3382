"""The table of series kinds. Each name is a module here, with a `KIND`, and in runtime/page/chart/kinds/."""

from importlib import import_module

from ..series import Kind

# In the order in which messages list them.
NAMES = (
    "line",
    "scatter",
    "bar",
    "histogram",
    "area",
    "arrow",
    "segments",
    "rectangles",
    "squares",
    "text",
    "hline",
    "vline",
    "contour",
    "heatmap",
)
KINDS: dict[str, Kind] = {name: import_module(f".{name}", __name__).KIND for name in NAMES}
