"""A shaded cell for each value of a grid."""

from ...host import Json
from ..axes import Axes
from ..grid import GRID_KEYS, grid_columns, take_grid
from ..options import COLOR_SCALE
from ..series import Kind, Series
from ..values import flag


def read(series: Series, axes: Axes) -> Json:
    return grid_columns(series, axes, *take_grid(series, axes))


KIND = Kind(read, GRID_KEYS, {"showValues": flag, **COLOR_SCALE}, adds_categories=True)
