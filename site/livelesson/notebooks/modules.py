"""What a lesson must declare for an import, and which imports cannot work in a browser."""

import re
from collections.abc import Collection
from functools import cache
from importlib.metadata import distribution, packages_distributions

from packaging.utils import canonicalize_name

from livelesson.packages import target

# They need a desktop, processes, a graphics card, a compiler or Jupyter itself.
IMPOSSIBLE = """
    tkinter idlelib curses multiprocessing subprocess winsound winreg msvcrt PyQt5 PyQt6 PySide2
    PySide6 wx kivy pyglet torch torchvision torchaudio tensorflow keras jax jaxlib theano cupy numba
    transformers spacy pyspark ray mpi4py pyopencl psutil psycopg2 selenium ipywidgets ipykernel ipyparallel
    google.colab ipytest jdc nbgrader
"""
#: They install, but draw with scripts, which a lesson's output does not run.
UNSEEN = frozenset(["plotly", "bokeh", "altair", "folium"])
# Well-known packages that Pyodide may not list, by the name that code imports.
NAMES = {
    "docx": "python-docx",
    "pptx": "python-pptx",
    "dotenv": "python-dotenv",
    "mpl_toolkits": "matplotlib",
    **{name: name for name in ("seaborn", "openpyxl", "tabulate", *UNSEEN)},
}
# The parts of IPython that show values, which a lesson has. The rest is for working Jupyter itself.
_DISPLAY = re.compile(r"IPython\.((core\.|lib\.)?display|get_ipython|core\.(error|getipython))")


def impossible_part(module: str) -> str | None:
    """`torch` for `torch.nn`, and None for a module that may work."""
    if module.startswith("IPython.") and not _DISPLAY.match(module):
        return module
    return next((name for name in IMPOSSIBLE.split() if f"{module}.".startswith(f"{name}.")), None)


def is_well_known(package: str) -> bool:
    """Whether a package is known to work in a lesson."""
    is_listed = package in target.distribution() or package in NAMES.values()
    return is_listed and package != "ipython" and not impossible_part(package)


def package_for(module: str, installed: Collection[str]) -> str | None:
    """The name to declare, if anything shows it. A project of the same name may be a stranger's.

    `installed` are the packages that the notebook, or its requirements.txt, asks pip for.
    """
    name = NAMES.get(module) or target.package_for(module)
    if module in NAMES or module in target.distribution().get(canonicalize_name(name), {}).get("imports", ()):
        return name
    if named := [each for each in installed if canonicalize_name(each) == canonicalize_name(module)]:
        return min(named)
    # The author's own Python may know. What it got from a folder or an address may not be what an index has.
    providers = _providers().get(module, [])
    return next((each for each in providers if not distribution(each).read_text("direct_url.json")), None)


_providers = cache(packages_distributions)
