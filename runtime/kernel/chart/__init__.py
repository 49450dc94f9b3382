"""`plot()`: checks a learner's dict and sends it in the form of runtime/chart-spec.ts."""

from collections.abc import Callable

from ..host import Json
from .chart import read_chart


def make_plot(emit: Callable[[Json], None], given: list[Json] | None = None) -> Callable[..., None]:
    """`given` collects each chart as the learner wrote it, with its data as lists, for checks to read."""

    def plot(chart: object = None, *more: object, **named: object) -> None:
        """Draw a chart, such as plot({'title': 'Growth', 'series': [{'points': [[0, 1], [1, 3]]}]})."""
        if more or named:
            raise TypeError("plot() takes one dict, such as plot({'series': [{'points': zip(xs, ys)}]}).")
        drawn, written = read_chart(chart)
        if given is not None:
            given.append(written)
        emit({"type": "chart", "chart": drawn})

    plot.__qualname__ = "plot"
    return plot
