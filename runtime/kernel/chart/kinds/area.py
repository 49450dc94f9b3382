"""The area under a line, or a band between two."""

from ...host import Json
from ..axes import Axes
from ..options import REVEAL, STROKE
from ..points import point_column, take_points
from ..series import Kind, Series


def read(series: Series, axes: Axes) -> Json:
    points = take_points(series, axes, "[x, y] or [x, low, high]", (2, 3))
    x, y = point_column(series, axes.x, 0), point_column(series, axes.y, 1)
    if len({len(point) for point in points}) > 1:
        raise ValueError(
            f"{series.path('points')} mixes [x, y] with [x, low, high]. Use one form for all its points."
        )
    if not points or len(points[0]) == 2:
        axes.leave_gaps((axes.x, x), (axes.y, y))
        return {"x": x, "y": y}
    high = point_column(series, axes.y, 2)
    axes.leave_gaps((axes.x, x), (axes.y, y), (axes.y, high))
    return {"x": x, "y": high, "low": y}


KIND = Kind(read, ("points",), STROKE | REVEAL)
