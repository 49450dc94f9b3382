"""Another name for `IPython.get_ipython`."""

from .. import get_ipython  # noqa: F401
