"""What plot() says about bad input."""

import itertools
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernel.chart import make_plot
from kernel.chart.keys import CHART_KEYS, SERIES_KEYS
from kernel.chart.kinds import KINDS

POINTS = [[0, 1], [1, 2]]


def one(**series):
    return {"series": [series]}


def line(**keys):
    return one(points=POINTS) | keys


MISTAKES = [
    (POINTS, "The argument of plot() must be a dict such as {'series'"),
    ({}, "A chart needs the key 'series'"),
    ({"points": POINTS}, "That key belongs in a series: {'series': [{'points': ...}]}"),
    ({"series": {"points": POINTS}}, "'series' must be a list such as [{'points'"),
    ({"series": [POINTS]}, "series[0] must be a dict"),
    (line(xlabel="x"), "no key 'xlabel'. Did you mean 'xLabel'?"),
    (line(equal_aspect=True), "Did you mean 'equalAspect'?"),
    (line(ylim=[0, 1]), "Did you mean 'yRange'?"),
    (line(equalAspect="yes"), "'equalAspect' must be True or False"),
    (line(equalAspect=np.ones(3)), "'equalAspect' must be True or False"),
    (line(title=["a"]), "'title' must be text"),
    (line(title="a" * 501), "'title' has 501 characters"),
    (line(xRange=[3, 1]), "'xRange' must be [low, high] with low below high"),
    (line(xRange=5), "'xRange' must be [low, high]"),
    (line(xRange=[0, float("inf")]), "'xRange'[1] must be a finite number"),
    (line(yScale="logarithmic"), "Did you mean 'log'?"),
    (line(yScale="log", yRange=[0, 1]), "'yRange' must stay above zero"),
    (line(yScale="log", equalAspect=True), "'equalAspect' needs the same scale"),
    (one(points=POINTS, colour="red"), "Did you mean 'color'?"),
    (one(points=POINTS, type="line"), "Did you mean 'kind'?"),
    (one(points=POINTS, title="T"), "belongs in the chart's own dict"),
    (one(points=POINTS, kind="Scatter"), "series[0]['kind'] cannot be 'Scatter'. Did you mean 'scatter'?"),
    (one(points=POINTS, kind="pie"), "Use one of 'line', 'scatter'"),
    (one(points=POINTS, color="url(x)"), "series[0]['color'] cannot be 'url(x)'"),
    (one(points=POINTS, color="#12345g"), "Write six hex digits"),
    (one(points=POINTS, opacity=50), "series[0]['opacity'] must be from 0 to 1"),
    (one(points=POINTS, dash="--"), "Did you mean 'dashed'?"),
    (one(points=POINTS, bins=3), "That key is for these kinds: histogram"),
    (one(x=[1], y=[1]), "'points': zip(xs, ys)"),
    (one(name="a"), "needs its data under the key 'points'"),
    (one(kind="histogram", points=[1]), "Give its data as 'values'"),
    (one(kind="histogram", values=[1], bins=2.5), "must be a whole number or a list"),
    (one(points=[1, 2]), "series[0]['points'][0] must be [x, y], but it is 1. To pair two lists"),
    (one(points=[[1, 2, 3], [4, 5, 6]]), "write zip(xs, ys)"),
    (one(points="12"), "series[0]['points'] must be a list of points"),
    (one(points=[[0, 1], [1, "2"]]), "series[0]['points'][1][1] must be a number, but it is the text '2'"),
    (one(points=[[0, 1j]]), "is the complex number 1j"),
    (one(points=[[0, np.ones(2)]]), "series[0]['points'][0][1] must be a number"),
    (one(points=[[0, max]]), "must be a number"),
    (one(kind="text", points=POINTS), "must be [x, y, text]"),
    (one(kind="area", points=[[0, 1], [1, 2, 3]]), "mixes [x, y] with [x, low, high]"),
    (one(kind="segments", points=[[0, 1], [1, 2], [2, 3]]), "must be a pair of points"),
    (one(kind="arrow", points=[[[0, 0], [1, "a"]]]), "series[0]['points'][0][1][1] must be a number"),
    (one(kind="bar", points=[["a", 1]]) | {"xScale": "log"}, "but 'xScale' needs numbers"),
    ({"series": [{"kind": "bar", "points": [["a", 1]]}, {"points": POINTS}]}, "the x axis holds categories"),
    (one(kind="contour", x=[1, 2, 3], y=[1, 2], z=[[1, 2]] * 3), "so swap the loops"),
    (one(kind="heatmap", z=[[1, 2], [3]]), "series[0]['z'][1] needs 2 values"),
    (one(kind="contour", z=max), "list the positions to call it at"),
    (one(kind="contour", z=[[1, 2]]), "two or more positions"),
    (one(kind="heatmap", x=[1, 1], z=[[1, 2]]), "series[0]['x'] has 1 twice"),
    ({"frames": [one(points=[[0, "a"]])]}, "frames[0]['series'][0]['points'][0][1] must be a number"),
    ({"frames": [{"lable": "a", "series": []}]}, "Did you mean 'label'?"),
]

ENDLESS = [
    (one(points=enumerate(itertools.count())), "limit of 250,000 points"),
    (one(points=[itertools.count()]), "must be [x, y]"),
    (one(kind="histogram", values=range(10**18)), "limit of 250,000 points"),
    (one(points=np.broadcast_to(1.0, (10**9, 2))), "limit of 250,000 points"),
    (one(points=np.broadcast_to(1.0, (2, 10**9))), "write zip(xs, ys)"),
    (one(kind="heatmap", z=np.broadcast_to(1.0, (10**5, 10**5))), "limit of 250,000 points"),
    (one(kind="contour", x=range(10**4), y=range(10**4), z=max), "limit of 250,000 points"),
    (one(kind="heatmap", z=itertools.repeat([])), "has more than 250,000 items"),
    (one(kind="bar", points=((str(n), 1) for n in range(1001))), "more than 1,000 categories"),
    ({"series": itertools.repeat({"points": []})}, "'series' has more than 1,000 items"),
    ({"frames": itertools.repeat({"series": []})}, "'frames' has more than 2,000 items"),
    ({"series": [{"kind": "histogram", "values": [0, 1], "bins": 1000}] * 300}, "limit of 250,000 points"),
]


@pytest.mark.parametrize(
    ("chart", "message"), MISTAKES + ENDLESS, ids=lambda v: v if isinstance(v, str) else ""
)
def test_a_wrong_chart_is_refused_with_the_key_and_the_fix(chart, message):
    events = []
    with pytest.raises((TypeError, ValueError)) as refusal:
        make_plot(events.append)(chart)
    assert message in str(refusal.value)
    assert events == []


def test_lists_given_as_to_matplotlib_are_shown_the_dict_to_write():
    with pytest.raises(TypeError, match=r"plot\(\) takes one dict.*zip\(xs, ys\)"):
        make_plot(print)([1, 2], [3, 4], label="a")


atoms = (
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers(-3, 3)
    | st.sampled_from(["a", "log", "{}", 10**400])
)
anything = st.recursive(atoms, lambda inner: st.lists(inner, max_size=3), max_leaves=10)


def series_of(kind):
    data, *others = KINDS[kind].keys
    rows = st.lists(st.lists(atoms, min_size=2, max_size=3), max_size=3)
    extras = st.dictionaries(st.sampled_from([*SERIES_KEYS, *others]), anything, max_size=1)
    return st.builds(lambda value, extra: {"kind": kind, data: value} | extra, rows | anything, extras)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(list(KINDS)).flatmap(series_of), max_size=2),
    st.dictionaries(st.sampled_from(list(CHART_KEYS)), anything, max_size=1),
)
def test_anything_gives_strict_json_or_a_message_that_names_its_place(series, keys):
    events = []
    try:
        make_plot(events.append)({"series": series} | keys)
    except (TypeError, ValueError) as refusal:
        assert any(key in str(refusal) for key in CHART_KEYS)
    else:
        assert json.loads(json.dumps(events, allow_nan=False)) == events
