"""How many values fall in each bin. They are counted here, so the page gets only the bins."""

from bisect import bisect_right
from itertools import pairwise
from math import ceil, floor, log10

from ...host import Json
from ..axes import Axes
from ..points import values_column
from ..series import Kind, Series
from ..values import LARGEST, count_or_list, flag

MAX_BINS = 1_000
# Values that differ by less than this share of their size count as one value.
RESOLUTION = 1e-11
SMALLEST = 1e-290


def read(series: Series, axes: Axes) -> Json:
    if axes.x.categories:
        raise ValueError(
            f"{series.path('values')} needs numbers on the x axis, which holds categories. "
            "Use a chart of its own."
        )
    values = values_column(series, axes, axes.x, "a list of numbers")
    return {"values": [float(value) for value in values if value is not None]}


def fill_bins(histograms: list[Json], axes: Axes) -> None:
    """Replaces each series' values by its bins. Series that ask for the same bins get the same edges."""
    everything = [value for series in histograms for value in series["values"]]
    span = (min(everything), max(everything)) if everything else (1.0, 1.0)
    largest = max(len(series["values"]) for series in histograms)
    whole = all(value.is_integer() for value in everything)
    for series in histograms:
        values, bins = series.pop("values"), series.pop("bins", None)
        if isinstance(bins, list):
            edges = bins
            if axes.x.log and edges[0] <= 0:
                raise ValueError("'bins' must stay above zero on a log scale.")
        elif axes.x.log:
            low, high = log10(span[0]), log10(span[1])
            powers = choose_edges(max(low, -300), max(high, -300), bins, largest, whole=False)
            edges = [10 ** min(power, 301) for power in powers]
        else:
            edges = choose_edges(span[0], span[1], bins, largest, whole)
        if not isinstance(bins, list):
            edges = sorted({min(edges[0], span[0]), *edges[1:-1], max(edges[-1], span[1])})
        series |= count(values, edges, series.pop("density", False), axes)


def choose_edges(low: float, high: float, bins: int | None, size: int, whole: bool) -> list[float]:
    if high - low <= max(abs(high) * RESOLUTION, SMALLEST):
        margin = max(0.5, abs(high) * RESOLUTION * 1000)
        return [low - margin, high + margin]
    if bins:
        return [low + (high - low) * index / bins for index in range(bins + 1)]
    if whole and high - low <= 30:
        return [low - 0.5 + index for index in range(int(high - low) + 2)]
    rough = (high - low) / min(60, 2 * size ** (1 / 3) + 2)
    power = floor(log10(rough))
    factor = next(factor for factor in (1, 2, 5, 10) if factor * 10.0**power * 1.5 >= rough)
    step = factor * 10.0**power
    # Read from decimal text, an edge such as 0.3 equals the 0.3 that a learner types.
    return [float(f"{index * factor}e{power}") for index in range(floor(low / step), ceil(high / step) + 1)]


def count(values: list[float], edges: list[float], density: bool, axes: Axes) -> Json:
    if not values:
        return {"x": [], "x2": [], "y": []}
    axes.spend(len(edges) - 1, "A histogram's 'bins'")
    heights: list[float] = [0] * (len(edges) - 1)
    inside = [value for value in values if edges[0] <= value <= edges[-1]]
    for value in inside:
        heights[bisect_right(edges, value, hi=len(heights)) - 1] += 1
    axes.gaps["outsideBins"] += len(values) - len(inside)
    if density and inside:
        heights = [
            min(height / len(inside) / (right - left), LARGEST)
            for height, (left, right) in zip(heights, pairwise(edges), strict=True)
        ]
    return {"x": edges[:-1], "x2": edges[1:], "y": heights}


KIND = Kind(
    read,
    ("values",),
    {"bins": count_or_list(MAX_BINS, 2), "density": flag},
    aliases=("hist",),
    finish=fill_bins,
)
