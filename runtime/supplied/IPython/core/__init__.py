"""The other names under which notebooks import from IPython."""

from . import display  # noqa: F401
