"""Effects that a cell has without naming their target: a later cell must still be held up."""

import pytest

SETUP = """
import calendar, random
class Box: pass
box, seen = Box(), []
def note(item): seen.append(item)
"""


@pytest.mark.parametrize(
    ("failing", "later"),
    [
        ("day = int('six')\ncalendar.setfirstweekday(day)", "calendar.firstweekday()"),
        ("1 / 0\nif True:\n    random.seed(1)", "random.random()"),
        ("setattr(box, 'size', 1 / 0)", "vars(box)"),
        ("list(map(note, [1 / 0]))", "seen"),
        ("sorted([1 / 0], key=note)", "seen"),
        ("exec('made = 1 / 0')", "made"),
    ],
)
def test_an_indirect_effect_holds_up_the_cell_that_would_see_it(run, failing, later):
    assert run(SETUP, failing, later).last("end").get("cause") == "c2"


def test_a_misspelt_function_of_a_module_holds_up_no_other_use_of_it(run):
    assert run("import math", "math.sqr(4)", "math.sqrt(4)").value == "2.0"
