"""What the series of one chart share: the axes, the count of points and the count of gaps."""

from collections.abc import Callable
from typing import Any

from ..host import Json
from .values import LARGEST, items, label, number, quoted

MAX_POINTS = 250_000
MAX_CATEGORIES = 1_000

Column = list[float | None]


class Axis:
    """Turns the values along one axis into columns, and keeps numbers and categories from being mixed."""

    def __init__(self, name: str, settings: Json, prefix: str = "") -> None:
        self.name = name
        self.label: str | None = settings.get(f"{name}Label")
        self.log = settings.get(f"{name}Scale") == "log"
        self.range: Column | None = settings.get(f"{name}Range")
        self.categories: dict[str, int] = {}
        self.first_number: str | None = None
        if self.log and any(end is not None and end <= 0 for end in self.range or ()):
            raise ValueError(f"{prefix}'{name}Range' must stay above zero on a log scale.")

    def column(self, values: list[Any], where: Callable[[int], str], adds_categories: bool = False) -> Column:
        """Text takes its category's index. An axis has categories only once a series `adds_categories`."""
        if self.categories or (adds_categories and any(isinstance(value, str) for value in values)):
            return [self.category(value, where(index), adds_categories) for index, value in enumerate(values)]
        if values:
            self.first_number = self.first_number or where(0)
        return [
            float(value)
            if isinstance(value, (float, int)) and -LARGEST <= value <= LARGEST
            else number(value, where(index))
            for index, value in enumerate(values)
        ]

    def category(self, value: Any, where: str, adds_categories: bool) -> int:
        written = label(value, where)
        if not adds_categories and not isinstance(value, str) and written not in self.categories:
            raise TypeError(
                f"{where} is the number {quoted(value)}, but the {self.name} axis holds categories. "
                "Use text for all of them, or numbers for all."
            )
        if self.first_number or self.log or self.range:
            clash = self.first_number or repr(f"{self.name}Scale" if self.log else f"{self.name}Range")
            raise ValueError(
                f"{where} is the category {quoted(value)}, but {clash} needs numbers on the "
                f"{self.name} axis. Use categories or numbers, not both."
            )
        index = self.categories.setdefault(written, len(self.categories))
        if index >= MAX_CATEGORIES:
            raise ValueError(f"The {self.name} axis has more than {MAX_CATEGORIES:,} categories. Show fewer.")
        return index

    def to_json(self) -> Json:
        entries = {
            "label": self.label,
            "log": self.log,
            "range": self.range,
            "categories": [*self.categories],
        }
        return {key: entry for key, entry in entries.items() if entry}


class Axes:
    """Both axes, and two counts over all series: points, and gaps, which are points that cannot be drawn."""

    def __init__(self, settings: Json) -> None:
        self.x = Axis("x", settings)
        self.y = Axis("y", settings)
        self.points_left = MAX_POINTS
        self.gaps = {"notFinite": 0, "notPositive": 0, "outsideBins": 0}

    def take(self, value: Any, where: str, wanted: str) -> list[Any]:
        """The items of a list of data, counted against the chart's limit."""
        found = items(value, where, self.points_left, wanted)
        self.spend(len(found), where)
        return found

    def spend(self, count: int, where: str) -> None:
        self.points_left -= count
        if self.points_left < 0:
            raise ValueError(
                f"{where} takes this chart past its limit of {MAX_POINTS:,} points. "
                "Plot fewer, such as every tenth one: points[::10]."
            )

    def leave_gaps(self, *columns: tuple[Axis, Column]) -> None:
        """Blanks what a log scale cannot show, and counts each item with a missing part once."""
        missing = {
            index for _, column in columns if None in column for index, v in enumerate(column) if v is None
        }
        unfit = set()
        for axis, column in columns:
            if axis.log:
                for index, value in enumerate(column):
                    if value is not None and value <= 0:
                        column[index] = None
                        unfit.add(index)
        self.gaps["notFinite"] += len(missing)
        self.gaps["notPositive"] += len(unfit - missing)
