"""Another name for `IPython.display`."""

from ..display import *  # noqa: F403
