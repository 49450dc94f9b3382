"""What cells get from the page, for running them outside it. Downloads carry the text of these functions."""

from collections.abc import Callable
from typing import Any


def shielded(function: Any) -> Any:
    """Keep a function working after a cell reuses a name such as `list` or `print`."""
    return type(function)(function.__code__, {}, argdefs=function.__defaults__)


def forgetter(variables: dict[str, Any]) -> "Callable[[], None]":
    """A function that forgets the variables of earlier cells, as the lesson's page does."""
    initial: dict[str, Any] = {}

    def start_afresh() -> None:
        if not initial:
            initial.update(variables)
        for name in variables.keys() - initial.keys():
            if not name.startswith("_"):
                del variables[name]
        variables.update({name: value for name, value in initial.items() if not name.startswith("_")})

    return start_afresh


@shielded
def run_cell(source: str, ask: str = "", variables: dict[str, Any] = globals()) -> None:  # noqa: B008
    """Run a cell that cannot be a plain part of a script, because it may fail, wait or never end."""
    import ast
    import asyncio
    import inspect
    import traceback

    try:
        if ask and input(f"Run {ask}? Ctrl+C stops it. [y/N] ").strip().lower() != "y":
            return
    except EOFError:
        return
    try:
        statements = ast.parse(source, "<cell>").body
        last = statements[-1] if statements else None
        if isinstance(last, ast.Expr):
            statements[-1] = ast.copy_location(
                ast.Assign([ast.Name("_value", ast.Store())], last.value), last
            )
        module = ast.fix_missing_locations(ast.Module(statements, []))
        outcome = eval(compile(module, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), variables)
        if inspect.iscoroutine(outcome):
            asyncio.run(outcome)
        if (value := variables.pop("_value", None)) is not None:
            print(repr(value))
    except SystemExit:
        pass
    except BaseException:
        traceback.print_exc()


@shielded
def unpack(root: str, folder: str, files: dict[str, str]) -> None:
    """Put the lesson's files where its cells look for them, and work there. Files already there are kept."""
    import base64
    import lzma
    import os
    import sys
    from pathlib import Path

    if not Path.cwd().as_posix().endswith(Path(root, folder).as_posix()):
        Path(root, folder).mkdir(parents=True, exist_ok=True)
        os.chdir(Path(root, folder))
    for name, packed in files.items():
        path = Path(name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".py":
            sys.path[:0] = [str(Path.cwd()), str(path.parent)]
        if not path.exists() and packed:
            # In the page, open() skips a byte-order mark.
            path.write_bytes(lzma.decompress(base64.b64decode(packed)).removeprefix(b"\xef\xbb\xbf"))
        elif not path.exists():
            print(f"{name} is too large to travel in this file. Get it from the course and save it as {path}")


@shielded
def provide_display() -> None:
    """display(), clear_output() and IPython.display: Jupyter's own in a notebook, and as text elsewhere."""
    import builtins
    import importlib
    import sys
    from types import ModuleType, SimpleNamespace
    from typing import Any

    if hasattr(builtins, "get_ipython"):
        vars(builtins)["clear_output"] = importlib.import_module("IPython.display").clear_output
        return
    waiting: list[Any] = []

    def display(*values: Any, display_id: object = None, **options: object) -> Any:
        for value in values:
            if hasattr(value, "savefig"):
                importlib.import_module("matplotlib.pyplot").pause(0.001)
            else:
                print(repr(value))
        return SimpleNamespace(display=display, update=display, display_id=display_id) if display_id else None

    def clear_output(wait: bool = False) -> None:
        if wait and not waiting:
            waiting.append(sys.stdout)
            vars(sys.stdout)["write"] = clear_and_write
        elif not wait:
            while waiting:
                del vars(waiting.pop())["write"]
            print("\x1b[2J\x1b[H" * sys.stdout.isatty(), end="", flush=True)

    def clear_and_write(text: str) -> int:
        stream = waiting[0]
        clear_output()
        return int(stream.write(text))

    def form(name: str) -> Any:
        """HTML, Markdown and the others. Each shows its text if that is short, and otherwise its name."""
        if name.startswith("_"):
            raise AttributeError(name)

        def __init__(self: Any, data: object = None, *more: object, **options: object) -> None:
            self.data = data if data is not None else next(iter(options.values()), "")

        def __repr__(self: Any) -> str:
            return text if len(text := str(self.data)) < 2000 and "<svg" not in text else f"<{name}>"

        return type(name, (), {"__init__": __init__, "__repr__": __repr__})

    functions = {"display": display, "clear_output": clear_output}
    vars(builtins).update(functions)
    module = ModuleType("IPython")
    vars(module).update(functions, update_display=display, __getattr__=form, __path__=[])
    forms = "HTML Markdown Math Latex Image SVG JSON Code Pretty Audio Video IFrame YouTubeVideo Javascript"
    vars(module)["__all__"] = [*functions, "update_display", *forms.split()]
    package = ModuleType("IPython")
    vars(package).update(display=module, core=package, __path__=[], version_info=(9, 0, 0))
    vars(package)["get_ipython"] = lambda: None
    sys.modules.update(dict.fromkeys(["IPython", "IPython.core", "IPython.core.getipython"], package))
    sys.modules.update({f"IPython.{name}": module for name in ("display", "core.display", "core.error")})


@shielded
def plot(chart: dict[str, Any]) -> None:
    """A plainer version of the lesson's plot(), drawn by matplotlib."""
    try:
        from matplotlib import pyplot
    except ImportError:
        print(f"[{chart.get('title', 'A chart')}: install matplotlib to see it]")
        return
    drawn_kinds = """line scatter bar histogram area arrow segments rectangles squares text hline vline
        contour heatmap"""
    axes: Any = pyplot.subplots()[1]
    frames = list(chart.get("frames", []))
    for series in [*chart.get("series", []), *(frames[-1]["series"] if frames else [])]:
        kind, name, given = series.get("kind", "line"), series.get("name"), series.get("points", [])
        if kind not in drawn_kinds.split():
            print(f"[{name or kind}: only the lesson's page can draw this series]")
            continue
        points = [list(point) for point in (given.items() if isinstance(given, dict) else given)]
        columns = [list(column) for column in zip(*points, strict=True)]
        if kind in ("contour", "heatmap"):
            z = series["z"] if callable(series["z"]) else [list(row) for row in series["z"]]
            xs = list(series["x"] if "x" in series else range(len(z[0])))
            ys = list(series["y"] if "y" in series else range(len(z)))
            rows = [[z(x, y) for x in xs] for y in ys] if callable(z) else z
            draw = axes.contour if kind == "contour" else axes.pcolormesh
            draw(xs, ys, [[float(value) for value in row] for row in rows])
        elif kind == "histogram":
            axes.hist([float(value) for value in series["values"]], series.get("bins"), alpha=0.6, label=name)
        elif kind in ("hline", "vline"):
            for value in series["values"]:
                (axes.axhline if kind == "hline" else axes.axvline)(value, color="gray")
        elif not points:
            continue
        elif kind == "text":
            for x, y, text in points:
                axes.text(x, y, text)
        elif kind in ("bar", "area"):
            (axes.bar if kind == "bar" else axes.fill_between)(*columns, alpha=0.6, label=name)
        elif hasattr(points[0][0], "__len__") and not isinstance(points[0][0], str):
            gap = float("nan"), float("nan")
            axes.plot(*zip(*(end for pair in points for end in (*pair, gap)), strict=True), label=name)
        else:
            axes.plot(*columns, "o" if kind == "scatter" else "-", label=name)
    for key, setting in {"Label": "label", "Scale": "scale", "Range": "lim"}.items():
        axes.set(**{axis + setting: chart[axis + key] for axis in "xy" if axis + key in chart})
    axes.set(title=chart.get("title", ""), aspect="equal" if chart.get("equalAspect") else "auto")
    if axes.get_legend_handles_labels()[0]:
        axes.legend()
    pyplot.show()
