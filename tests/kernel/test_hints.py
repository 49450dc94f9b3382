import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

CELL = """
import math as m, numpy as np
calls = []
class Dog:
    def __init__(self, name): self.name = name
    def bark(self, times=2, *, at=calls): pass
    @property
    def age(self): calls.append("age")
    def __getattr__(self, name): raise SystemExit
    def __dir__(self): raise SystemExit
    def __repr__(self): raise SystemExit
rex = Dog("Rex")
grid = np.zeros(3)
"""


@pytest.fixture
def hint(ask):
    """The hint at the | in the source."""

    def hint(source, key="c1"):
        offset = len(source.partition("|")[0].encode("utf-16-le", "surrogatepass")) // 2
        [event] = ask(
            {"mode": "hint", "key": key, "source": source.replace("|", ""), "offset": offset}
        ).events
        return event | {"names": [item["name"] for item in event["names"]]}

    return hint


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("re|", "rex"),
        ("D|", "Dog"),
        ("pl|", "plot"),
        ("print(m.sq|", "sqrt"),
        ("rex.|", "age"),
        ("rex.name.up|", "upper"),
        ("grid.|", "reshape"),
        ("np.linalg.|", "norm"),
        ("'a.b'.|", "split"),
        ("names = []\nnames.|", "append"),
        ("import statistics as s\ns.|", "mean"),
        ("from os import path\npath.|", "join"),
        ("from collections import deque, C|", "Counter"),
        ("import os, ra|", "random"),
    ],
)
def test_names_come_from_the_last_run_and_from_the_text(run, hint, source, name):
    run(CELL)
    assert name in hint(source)["names"]


@pytest.mark.parametrize("source", ["# re|", "'re|", "'''\nre|", "rex.age.|", "unknown.|", "f().|", "1.|"])
def test_where_nothing_is_known_nothing_is_offered(run, hint, source):
    run(CELL)
    assert hint(source)["names"] == []


def test_another_cells_variables_are_not_offered(run, hint):
    run(CELL)
    assert "rex" not in hint("re|", key="other")["names"]


def test_private_names_come_only_when_asked_for(hint):
    assert "__len__" not in hint("''.|")["names"]
    assert "__len__" in hint("''._|")["names"]


def test_offsets_count_in_utf_16(hint):
    assert "split" in hint("'😀😀'.|(")["names"]


@pytest.mark.parametrize(
    ("source", "signature"),
    [
        ("rex.bark(|", "bark(times=2, *, at=…)"),
        ("Dog(len('('), |", "Dog(name)"),
        ("m.sqrt((1 + |", "sqrt(x)"),
        ("'a'.split(|", "split(sep=None, maxsplit=-1)"),
        ("range(|", "range(stop)"),
        ("def area(w,\n         h=1):\n    pass\narea(|", "area(w, h=1)"),
        ("len('a')|", None),
        ("def len(|", None),
    ],
)
def test_the_signature_of_the_open_call(run, hint, source, signature):
    run(CELL)
    assert hint(source).get("signature") == signature


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.sampled_from([*"().'\"#\n\\ =[😀", "rex", "import ", "from ", "def ", "math", "1"]), max_size=12
    )
)
def test_any_text_gets_a_hint(hint, pieces):
    source = "".join(pieces)
    assert hint(f"{source}|")["type"] == "hint"


def test_a_signature_leaves_annotations_unevaluated(run, ask):
    run("class A:\n    def f(self, x: exit(), y=2): pass\na = A()")
    [hint] = ask({"mode": "hint", "key": "c1", "source": "a.f(", "offset": 4}).events
    assert hint["signature"] == "f(x, y=2)"
