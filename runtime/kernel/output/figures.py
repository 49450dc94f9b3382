"""A matplotlib backend whose figures become pictures in the output of the running cell."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .display import outlets, rich_event

if TYPE_CHECKING:
    from ..protocol import OutputEvent

# Sharp on phones and other dense screens.
DENSITY = 2


def take_figure(figure: Figure) -> OutputEvent:
    """The figure's event. It is closed, so that it is shown once."""
    Gcf.destroy_fig(figure)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=figure.dpi * DENSITY, bbox_inches="tight")
    return rich_event("png", picture.getvalue(), description(figure), DENSITY)


def description(figure: Figure) -> str:
    """For a screen reader: the figure's own words."""
    words = [figure.get_suptitle()]
    for axes in figure.axes:
        words += [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
    return ", ".join(filter(None, words)) or repr(figure)


def show_all() -> None:
    for manager in sorted(Gcf.get_all_fig_managers(), key=lambda manager: manager.num):
        show(manager.canvas.figure)


def show(figure: Figure) -> None:
    for emit in outlets:
        emit(take_figure(figure))


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        show(self.canvas.figure)

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        show_all()


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
