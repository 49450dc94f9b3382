"""Gives tqdm, in all its forms, bars of text that need no thread and stay below what is printed."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..output.grid import BARS
from ..output.streams import Writer

if TYPE_CHECKING:
    from ..execution.environment import Environment


def adapt(module: Any, environment: Environment) -> None:
    if module.__name__ == "tqdm.notebook":
        use_text_bars(module)
        return
    bars, wrap_file = Writer(environment.console, BARS), module.DisableOnWriteError
    module.tqdm.monitor_interval = 0
    # Each bar writes through one of these. A bar for a file of the learner's own still goes there.
    module.DisableOnWriteError = lambda file, **options: wrap_file(
        bars if isinstance(file, Writer) else file, **options
    )


def use_text_bars(notebook: ModuleType) -> None:
    """Its own bars are Jupyter's widgets."""
    standard = sys.modules["tqdm.std"]
    vars(notebook).update(
        tqdm=standard.tqdm, tqdm_notebook=standard.tqdm, trange=standard.trange, tnrange=standard.trange
    )
