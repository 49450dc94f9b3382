"""As much of IPython as shows values. A lesson that needs more can declare the real one."""

from _livelesson.compat.ipython import get_ipython

from . import core, display

__all__ = ["core", "display", "get_ipython"]
# Libraries such as matplotlib read these whenever IPython has been imported.
version_info = (9, 0, 0, "")
__version__ = "9.0.0"
