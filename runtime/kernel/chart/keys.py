"""Checks the keys of a chart, a frame or a series. docs/reference/plot.md is the reference."""

from collections.abc import Mapping

from ..host import Json
from .kinds import KINDS
from .options import color, scale_type
from .series import Kind
from .values import Reader, between, ends, flag, label, one_of, quoted, suggestion

# Each key that a dict may have, with its reader. A key with None holds data, which is read later.
Keys = Mapping[str, Reader | None]

read_kind = one_of(KINDS, {alias: name for name, kind in KINDS.items() for alias in kind.aliases})

SERIES_KEYS: Keys = {"kind": read_kind, "name": label, "color": color, "opacity": between(0, 1)}
FRAME_KEYS: Keys = {"series": None, "label": label}
CHART_KEYS: Keys = {
    "series": None,
    **dict.fromkeys(("title", "description", "xLabel", "yLabel"), label),
    **dict.fromkeys(("xRange", "yRange"), ends),
    **dict.fromkeys(("xScale", "yScale"), scale_type),
    **dict.fromkeys(("equalAspect", "stacked"), flag),
    "frames": None,
    "frameSeconds": between(0.01, 60),
}

# What other plotting libraries call the same things.
ALIASES = {
    **{"type": "kind", "label": "name", "name": "title", "data": "points", "points": "values"},
    **{"values": "points", "alpha": "opacity", "linestyle": "dash", "linewidth": "width", "marker": "shape"},
    **{"xlim": "xRange", "ylim": "yRange", "logx": "xScale", "logy": "yScale", "aspect": "equalAspect"},
}


def series_keys(kind: Kind) -> Keys:
    return {**SERIES_KEYS, **dict.fromkeys(kind.data), **kind.options}


def as_dict(value: object, where: str, example: str) -> Json:
    """A key set to None counts as left out."""
    if not isinstance(value, Mapping):
        raise TypeError(f"{where} must be a dict such as {example}, but it is {quoted(value)}.")
    return {key: entry for key, entry in value.items() if entry is not None}


def read_settings(given: Json, where: str, known: Keys, prefix: str) -> Json:
    """Every key but the data, checked. `prefix` is the path to `given`, empty for the chart itself."""
    for key in given:
        if key not in known:
            raise ValueError(f"{where} has no key {quoted(key)}. {advice(key, known)}")
    return {
        key: read(value, f"{prefix}[{key!r}]" if prefix else repr(key))
        for key, value in given.items()
        if (read := known[key])
    }


def advice(key: object, known: Keys) -> str:
    in_series = "kind" in known
    kinds = [name for name, kind in KINDS.items() if key in kind.keys]
    if in_series and key in ("x", "y") and "points" in known:
        return "Give the pairs together, as 'points': zip(xs, ys)."
    if in_series and key in ("points", "values"):
        return f"Give its data as {next(name for name, read in known.items() if not read)!r}."
    if in_series and kinds:
        return f"That key is for these kinds: {', '.join(kinds)}."
    if not in_series and (kinds or key in ("kind", "color", "opacity")):
        return "That key belongs in a series: {'series': [{" + repr(key) + ": ...}]}."
    if key in CHART_KEYS:
        return "That key belongs in the chart's own dict, beside 'series'."
    return suggestion(key, known, ALIASES)
