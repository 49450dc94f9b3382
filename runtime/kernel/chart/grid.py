"""Reads the `x`, `y` and `z` of a series that is a grid: a value of `z` at each `x` for each `y`."""

from typing import Any

from ..host import Json
from .axes import MAX_POINTS, Axes, Axis
from .series import Series
from .values import limited, quoted

GRID_KEYS = ("z", "x", "y")
ROWS = "a list of rows such as [[1, 2], [3, 4]], or a function of x and y"


def take_grid(series: Series, axes: Axes) -> tuple[list[Any], list[Any]]:
    """The positions along x and along y. The given `z` becomes a list of rows of that shape."""
    given, where = series.given, series.where
    lists = {
        name: limited(given[name], series.path(name), MAX_POINTS, "a list of positions")
        for name in "xy"
        if name in given
    }
    rows = evaluate(given["z"], lists, where, axes) if callable(given["z"]) else read_rows(given, where, axes)
    xs = lists.get("x", list(range(len(rows[0]) if rows else 0)))
    ys = lists.get("y", list(range(len(rows))))
    check_shape(rows, len(xs), len(ys), where)
    given |= {**lists, "z": rows}
    return xs, ys


def grid_columns(series: Series, axes: Axes, xs: list[Any], ys: list[Any]) -> Json:
    """After `take_grid`. `x` and `y` ascend, and `z` runs through all of `x` for each `y` in turn."""
    z_axis = Axis("z", series.spec, f"In {series.where}, ")
    cells = [value for row in series.given["z"] for value in row]
    z = z_axis.column(cells, lambda index: f"{series.path('z')}[{index // len(xs)}][{index % len(xs)}]")
    axes.leave_gaps((z_axis, z))
    x = positions(axes.x, xs, series.path("x"), series.kind.adds_categories)
    y = positions(axes.y, ys, series.path("y"), series.kind.adds_categories)
    return {
        "x": [position for position, _ in x],
        "y": [position for position, _ in y],
        "z": [z[row * len(xs) + column] for _, row in y for _, column in x],
    }


def evaluate(function: Any, lists: dict[str, list[Any]], where: str, axes: Axes) -> list[list[Any]]:
    if len(lists) < 2:
        raise ValueError(f"{where}['z'] is a function, so list the positions to call it at in 'x' and 'y'.")
    axes.spend(len(lists["x"]) * len(lists["y"]), f"{where}['z']")
    return [[function(x, y) for x in lists["x"]] for y in lists["y"]]


def read_rows(given: Json, where: str, axes: Axes) -> list[list[Any]]:
    return [
        axes.take(row, f"{where}['z'][{index}]", "a row of numbers")
        for index, row in enumerate(limited(given["z"], f"{where}['z']", MAX_POINTS, ROWS))
    ]


def check_shape(rows: list[list[Any]], width: int, height: int, where: str) -> None:
    swapped = rows and (len(rows), len(rows[0])) == (width, height)
    fix = "z[row][column] belongs to y[row] and x[column]" + (", so swap the loops." if swapped else ".")
    if len(rows) != height:
        raise ValueError(f"{where}['z'] needs {height} rows, one for each y, but has {len(rows)}. {fix}")
    for index, row in enumerate(rows):
        if len(row) != width:
            raise ValueError(
                f"{where}['z'][{index}] needs {width} values, one for each x, but has {len(row)}. {fix}"
            )


def positions(axis: Axis, values: list[Any], where: str, adds_categories: bool) -> list[tuple[float, int]]:
    """Each position with its index in `values`, ascending."""
    seen: dict[float, int] = {}
    for index, position in enumerate(axis.column(values, (where + "[{}]").format, adds_categories)):
        if position is None or (axis.log and position <= 0):
            need = "above zero on a log scale" if axis.log else "a finite number"
            raise ValueError(f"{where}[{index}] must be {need}, but it is {quoted(values[index])}.")
        if seen.setdefault(float(position), index) != index:
            raise ValueError(f"{where} has {quoted(values[index])} twice. List each position once.")
    return sorted(seen.items())
