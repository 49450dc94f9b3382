"""A bar for each category or number."""

from ...host import Json
from ..axes import Axes
from ..points import take_points, xy_columns
from ..series import Kind, Series
from ..values import flag


def read(series: Series, axes: Axes) -> Json:
    take_points(series, axes, "[category, height]")
    return xy_columns(series, axes)


KIND = Kind(read, ("points",), {"showValues": flag}, adds_categories=True)
