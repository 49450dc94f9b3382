"""Turns the `points` or `values` of a series into columns."""

from collections.abc import Mapping
from typing import Any

from ..host import Json
from .axes import Axes, Axis, Column
from .series import Series
from .values import is_list, items, quoted

PAIR = "a pair of points, [[x1, y1], [x2, y2]]"


def rows(listed: list[Any], where: str, shape: str, lengths: tuple[int, ...]) -> list[list[Any]]:
    """Fresh lists, since a learner may go on to change the ones given."""
    return [
        [*point]
        if (type(point) is list or type(point) is tuple) and len(point) in lengths
        else row(point, f"{where}[{index}]", shape, lengths)
        for index, point in enumerate(listed)
    ]


def row(point: Any, where: str, shape: str, lengths: tuple[int, ...]) -> list[Any]:
    if not is_list(point):
        fix = "To pair two lists, write zip(xs, ys); to number one, enumerate(ys)."
        raise TypeError(f"{where} must be {shape}, but it is {quoted(point)}. {fix}")
    parts = items(point, where, max(lengths), shape)
    if len(parts) not in lengths:
        fix = " To pair two lists, write zip(xs, ys)." if len(parts) > max(lengths) else ""
        raise ValueError(f"{where} must be {shape}, but it is {quoted(point)}.{fix}")
    return parts


def take_points(series: Series, axes: Axes, shape: str, lengths: tuple[int, ...] = (2,)) -> list[list[Any]]:
    """Each point as a list of one of these lengths. `shape` is how a message describes such a point."""
    points, where = series.given["points"], series.path("points")
    if isinstance(points, Mapping):
        points = points.items()
    listed = axes.take(points, where, "a list of points such as [[0, 1], [2, 3]]")
    taken = series.given["points"] = rows(listed, where, shape, lengths)
    return taken


def point_column(series: Series, axis: Axis, at: int, adds_categories: bool = False) -> Column:
    """Item `at` of each point, after `take_points`."""
    where = f"{series.path('points')}[{{}}][{at}]".format
    return axis.column([point[at] for point in series.given["points"]], where, adds_categories)


def xy_columns(series: Series, axes: Axes) -> Json:
    """The first two items of each point, after `take_points`."""
    x = point_column(series, axes.x, 0, series.kind.adds_categories)
    y = point_column(series, axes.y, 1)
    axes.leave_gaps((axes.x, x), (axes.y, y))
    return {"x": x, "y": y}


def read_points(series: Series, axes: Axes) -> Json:
    take_points(series, axes, "[x, y]")
    return xy_columns(series, axes)


def read_pairs(series: Series, axes: Axes, *, paths: bool = False) -> Json:
    """Two plain points serve as one pair. With `paths`, any number do, each paired with the next."""
    pairs, where = take_points(series, axes, PAIR), series.path("points")
    if pairs and not is_list(pairs[0][0]):
        if not paths and len(pairs) != 2:
            raise ValueError(f"Each item of {where} must be {PAIR}, but the first is {quoted(pairs[0])}.")
        x, y = xy_columns(series, axes).values()
        return {"x": x[:-1], "y": y[:-1], "x2": x[1:], "y2": y[1:], "joined": True}
    for index, pair in enumerate(pairs):
        pair[:] = rows(pair, f"{where}[{index}]", "[x, y]", (2,))
    columns = {
        name + suffix: (
            axis,
            axis.column([pair[end][at] for pair in pairs], f"{where}[{{}}][{end}][{at}]".format),
        )
        for end, suffix in enumerate(("", "2"))
        for at, (name, axis) in enumerate((("x", axes.x), ("y", axes.y)))
    }
    axes.leave_gaps(*columns.values())
    return {name: column for name, (_, column) in columns.items()}


def values_column(
    series: Series, axes: Axes, axis: Axis, wanted: str = "a list of numbers such as [0]"
) -> Column:
    where = series.path("values")
    series.given["values"] = axes.take(series.given["values"], where, wanted)
    values = axis.column(series.given["values"], (where + "[{}]").format)
    axes.leave_gaps((axis, values))
    return values
