"""What plot() makes of good input."""

import json
import math
import re
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernel.chart import make_plot
from kernel.chart.keys import CHART_KEYS, FRAME_KEYS, SERIES_KEYS
from kernel.chart.kinds import KINDS
from kernel.chart.options import COLORS
from manual import PAGES

ROOT = Path(__file__).parents[2]
MANUAL = PAGES["plot.md"]
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def chart(*series, **keys):
    events = []
    make_plot(events.append)({"series": list(series), **keys})
    return json.loads(json.dumps(events[0]["chart"], allow_nan=False))


def drawn(**series):
    return chart(series)["series"][0]


def test_points_become_columns_in_the_order_given():
    assert chart({"name": "Rain", "points": [[2, 4.5], [1, 6]]}, title="Week", xLabel="Day") == {
        "title": "Week",
        "x": {"label": "Day"},
        "y": {},
        "series": [{"name": "Rain", "kind": "line", "x": [2, 1], "y": [4.5, 6]}],
    }


@pytest.mark.parametrize(
    "points",
    [
        ((0, 0.5), (1, 2)),
        zip(range(2), [0.5, 2], strict=True),
        enumerate([0.5, 2]),
        (iter([x, y]) for x, y in [(0, 0.5), (1, 2)]),
        {0: 0.5, 1: 2},
        [[False, Fraction(1, 2)], [True, Decimal(2)]],
        np.array([[0, 0.5], [1, 2]]),
        np.array([[0, 0.5], [1, 2]], dtype=np.float32),
        zip(np.arange(2), np.array([0.5, 2]), strict=True),
        [np.array([0, 0.5]), [np.array(1), np.uint8(2)]],
        pd.DataFrame({"a": [0, 1], "b": [0.5, 2]}),
        zip(pd.Series([0, 1]), pd.Series([0.5, 2]), strict=True),
    ],
    ids=lambda points: type(points).__name__,
)
def test_any_sequence_of_any_numbers_serves_as_points(points):
    assert drawn(points=points) == {"kind": "line", "x": [0, 1], "y": [0.5, 2]}


def test_loading_plot_imports_nothing_heavy():
    script = "import sys, kernel.chart; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=ROOT / "runtime", text=True)
    assert "kernel.chart" in loaded.split()
    assert not {"numpy", "fractions", "decimal", "difflib", "dataclasses"} & set(loaded.split())


@pytest.mark.parametrize(
    "value",
    [math.nan, math.inf, -math.inf, None, 10**400, 1e301, Decimal("sNaN"), np.float32("nan")],
    ids=type,
)
def test_a_number_that_cannot_be_drawn_leaves_one_counted_gap(value):
    result = chart({"points": [[0, 1], [1, value], [value, value], [3, 2]]})
    assert result["series"][0]["y"] == [1, None, None, 2]
    assert result["gaps"] == {"notFinite": 2}


def test_a_log_axis_leaves_out_zero_and_below():
    result = chart({"points": [[-1, 10], [1, 0], [2, -5], [3, math.nan]]}, yScale="log")
    assert (result["series"][0]["x"], result["series"][0]["y"]) == ([-1, 1, 2, 3], [10, None, None, None])
    assert result["gaps"] == {"notFinite": 1, "notPositive": 2}


def test_categories_are_shared_in_the_order_first_given():
    result = chart(
        {"kind": "scatter", "points": [["b", 1]]},
        {"kind": "bar", "points": {"a": 1, "b": 2}},
        {"kind": "bar", "points": [["c", 3], ["a", 4]]},
    )
    assert result["x"] == {"categories": ["a", "b", "c"]}
    assert [series["x"] for series in result["series"]] == [[1], [0, 1], [2, 0]]


def test_numbers_among_text_are_categories_too():
    result = chart({"kind": "bar", "points": [[1, 5], [2, 3], ["3+", 1]]})
    assert result["x"] == {"categories": ["1", "2", "3+"]}


def test_pairs_and_paths():
    pairs = drawn(kind="segments", points=np.array([[[0, 1], [2, 3]], [[4, 5], [6, 7]]]))
    assert [pairs[column] for column in ("x", "y", "x2", "y2")] == [[0, 4], [1, 5], [2, 6], [3, 7]]
    path = drawn(kind="arrow", points=[[0, 1], [2, 3], [4, 5]])
    assert [path[column] for column in ("x", "y", "x2", "y2")] == [[0, 2], [1, 3], [2, 4], [3, 5]]


def test_a_band_and_a_label():
    assert drawn(kind="area", points=[[0, 1, 2]]) == {"kind": "area", "x": [0], "low": [1], "y": [2]}
    assert drawn(kind="text", points=[[0, 1, "<b>"], [1, 1, 7]])["labels"] == ["<b>", "7"]


def test_a_grid_is_sorted_and_can_come_from_a_function():
    rows = drawn(kind="contour", x=[2, 1], y=[20, 10, 30], z=[[22, 21], [12, 11], [32, 31]])
    assert (rows["x"], rows["y"], rows["z"]) == ([1, 2], [10, 20, 30], [11, 12, 21, 22, 31, 32])
    assert drawn(kind="contour", x=[2, 1], y=[20, 10, 30], z=lambda x, y: x + y) == rows
    assert drawn(kind="heatmap", z=np.eye(2)) == {
        "kind": "heatmap",
        "x": [0, 1],
        "y": [0, 1],
        "z": [1, 0, 0, 1],
    }


def test_bins_hold_their_left_edge_and_the_last_holds_both():
    result = chart({"kind": "histogram", "values": [0, 1, 1, 2, 3, 4], "bins": [0, 1, 3]})
    assert result["series"][0] == {"kind": "histogram", "x": [0, 1], "x2": [1, 3], "y": [1, 4]}
    assert result["gaps"] == {"outsideBins": 1}


def test_dice_get_one_bin_for_each_face():
    bins = drawn(kind="histogram", values=[1, 2, 2, 6])
    assert (bins["x"], bins["y"]) == ([0.5, 1.5, 2.5, 3.5, 4.5, 5.5], [1, 2, 0, 0, 0, 1])


def test_histograms_agree_with_numpy_and_share_their_edges():
    values = np.random.default_rng(1).normal(size=999)
    heights, edges = np.histogram(values, 12, density=True)
    bins = drawn(kind="histogram", values=values, bins=12, density=True)
    assert (bins["x"], bins["y"]) == (pytest.approx(edges[:-1]), pytest.approx(heights))
    both = chart({"kind": "histogram", "values": values}, {"kind": "histogram", "values": values + 3})
    assert both["series"][0]["x"] == both["series"][1]["x"]


@quick
@given(
    st.lists(st.floats() | st.integers()), st.none() | st.integers(1, 50), st.sampled_from(["linear", "log"])
)
def test_a_histogram_accounts_for_every_value(values, bins, scale):
    result = chart({"kind": "histogram", "values": values, "bins": bins}, xScale=scale)
    series, gaps = result["series"][0], result.get("gaps", {})
    assert sum(series["y"]) + gaps.get("notFinite", 0) + gaps.get("notPositive", 0) == len(values)
    assert all(left < right for left, right in zip(series["x"], series["x2"], strict=True))


@quick
@given(st.lists(st.tuples(st.floats(), st.floats() | st.fractions() | st.decimals())))
def test_every_point_is_kept_or_counted(points):
    result = chart({"points": points})
    pairs = zip(result["series"][0]["x"], result["series"][0]["y"], points, strict=True)
    kept = [(x, y, point) for x, y, point in pairs if x is not None and y is not None]
    assert all((x, y) == (point[0], float(point[1])) for x, y, point in kept)
    assert len(kept) + result.get("gaps", {}).get("notFinite", 0) == len(points)


def test_checks_see_the_learners_dict_with_lists_that_later_code_cannot_change():
    seen, point = [], [0, Fraction(1, 3)]
    written = {"title": "T", "series": [{"points": iter([point, (1, 2)])}]}
    make_plot(lambda event: None, seen)(written)
    point[0] = 9
    assert seen == [{"title": "T", "series": [{"points": [[0, Fraction(1, 3)], [1, 2]]}]}]
    assert not isinstance(written["series"][0]["points"], list)


def test_frames_carry_their_own_series():
    result = chart(frames=({"label": n, "series": [{"points": [[n, n]]}]} for n in range(2)))
    assert result["frames"][1] == {"label": "1", "series": [{"kind": "line", "x": [1], "y": [1]}]}


def test_the_page_draws_the_same_kinds_as_the_kernel_reads():
    table = (ROOT / "runtime/page/chart/kinds/index.ts").read_text(encoding="utf-8")
    assert sorted(re.findall(r"^export \{ (\w+) \}", table, re.MULTILINE)) == sorted(KINDS)


def test_the_manual_names_every_key():
    names = {
        *CHART_KEYS,
        *SERIES_KEYS,
        *FRAME_KEYS,
        *KINDS,
        *(key for kind in KINDS.values() for key in kind.keys),
    }
    assert {name for name in names if f"`{name}`" not in MANUAL} == set()
    assert {color for color in COLORS if f"`'{color}'`" not in MANUAL} == set()
