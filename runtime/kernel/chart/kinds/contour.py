"""Lines of equal value over a grid. The page traces them."""

from ...host import Json
from ..axes import Axes
from ..grid import GRID_KEYS, grid_columns, take_grid
from ..options import COLOR_SCALE, STROKE
from ..series import Kind, Series
from ..values import count_or_list, flag

MAX_LEVELS = 100


def read(series: Series, axes: Axes) -> Json:
    xs, ys = take_grid(series, axes)
    if min(len(xs), len(ys)) < 2:
        raise ValueError(
            f"{series.where} is a contour, which needs two or more positions in both 'x' and 'y'."
        )
    columns = grid_columns(series, axes, xs, ys)
    levels = series.spec.get("levels")
    if series.spec.get("zScale") == "log" and isinstance(levels, list) and levels[0] <= 0:
        raise ValueError(f"{series.path('levels')} must stay above zero on a log scale.")
    return columns


KIND = Kind(read, GRID_KEYS, {"levels": count_or_list(MAX_LEVELS, 1), "fill": flag, **STROKE, **COLOR_SCALE})
