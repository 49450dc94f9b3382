"""Reads a whole chart: its settings, its series and its frames."""

from ..host import Json
from .axes import Axes
from .keys import CHART_KEYS, FRAME_KEYS, as_dict, read_kind, read_settings, series_keys
from .kinds import KINDS
from .series import Kind, Series
from .values import limited

MAX_SERIES = 1_000
MAX_FRAMES = 2_000
MAX_SERIES_IN_ALL = 20_000

A_SERIES = "{'points': [[0, 1], [2, 3]]}"
A_CHART = f"{{'series': [{A_SERIES}]}}"


def read_chart(value: object) -> tuple[Json, Json]:
    """The chart to draw, and a copy of the learner's dict whose data are lists."""
    given = as_dict(value, "The argument of plot()", A_CHART)
    settings = read_settings(given, "A chart", CHART_KEYS, "")
    axes = Axes(settings)
    if settings.get("equalAspect") and axes.x.log != axes.y.log:
        raise ValueError("'equalAspect' needs the same scale on both axes. Remove it, or the log scale.")
    if "frames" in given:
        given.setdefault("series", [])
    every: list[Series] = []
    chart = {key: entry for key, entry in settings.items() if key[0] not in "xy"}
    chart["series"] = list_series(given, "", every)
    if "frames" in given:
        chart["frames"] = list_frames(given, every)
    read_data(every, axes)
    if gaps := {cause: count for cause, count in axes.gaps.items() if count}:
        chart["gaps"] = gaps
    return chart | {"x": axes.x.to_json(), "y": axes.y.to_json()}, given


def list_frames(chart: Json, every: list[Series]) -> list[Json]:
    listed = limited(chart["frames"], "'frames'", MAX_FRAMES, f"a list such as [{A_CHART}]")
    chart["frames"], frames = [], []
    for index, value in enumerate(listed):
        where = f"frames[{index}]"
        given = as_dict(value, where, A_CHART)
        chart["frames"].append(given)
        settings = read_settings(given, where, FRAME_KEYS, where)
        frames.append(settings | {"series": list_series(given, where, every)})
    return frames


def list_series(owner: Json, prefix: str, every: list[Series]) -> list[Json]:
    """Checks the keys of a chart's or frame's series, and adds them to `every` for their data to be read."""
    if "series" not in owner:
        raise ValueError(f"{prefix or 'A chart'} needs the key 'series', as in {A_CHART}.")
    path = f"{prefix}['series']" if prefix else "series"
    listed = limited(
        owner["series"], path if prefix else "'series'", MAX_SERIES, f"a list such as [{A_SERIES}]"
    )
    found = [start_series(value, f"{path}[{index}]") for index, value in enumerate(listed)]
    every += found
    if len(every) > MAX_SERIES_IN_ALL:
        raise ValueError(f"The frames hold more than {MAX_SERIES_IN_ALL:,} series in all. Use fewer frames.")
    owner["series"] = [series.given for series in found]
    return [series.spec for series in found]


def start_series(value: object, where: str) -> Series:
    given = as_dict(value, where, A_SERIES)
    name = read_kind(given.get("kind", "line"), f"{where}['kind']")
    kind = KINDS[name]
    settings = read_settings(given, f"{where}, of kind {name!r},", series_keys(kind), where)
    if kind.data[0] not in given:
        raise ValueError(f"{where}, of kind {name!r}, needs its data under the key {kind.data[0]!r}.")
    return Series(kind, given, settings | {"kind": name}, where)


def read_data(every: list[Series], axes: Axes) -> None:
    specs: dict[Kind, list[Json]] = {}
    for series in sorted(every, key=lambda series: not series.kind.adds_categories):
        series.spec |= series.kind.read(series, axes)
        specs.setdefault(series.kind, []).append(series.spec)
    for kind, together in specs.items():
        if kind.finish:
            kind.finish(together, axes)
