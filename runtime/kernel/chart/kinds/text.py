"""A label beside each point."""

from ...host import Json
from ..axes import Axes
from ..options import REVEAL, SIZE
from ..points import take_points, xy_columns
from ..series import Kind, Series
from ..values import label


def read(series: Series, axes: Axes) -> Json:
    points, where = take_points(series, axes, "[x, y, text]", (3,)), series.path("points")
    columns = xy_columns(series, axes)
    return columns | {"labels": [label(point[2], f"{where}[{n}][2]") for n, point in enumerate(points)]}


KIND = Kind(read, ("points",), SIZE | REVEAL)
