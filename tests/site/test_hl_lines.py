import re

import pytest


def cell(written):
    return f'# Page\n\n```python run manual hl_lines="{written}"\n' + "pass\n" * 5 + "```\n"


@pytest.mark.parametrize("written", ["1 3-4", "4,3, 1", "1 3 – 4 4"])
def test_the_built_page_marks_the_lines(lessons, written):
    classes = re.findall(r'class="ll-line( ll-highlighted)?"', lessons(cell(written)).html())
    assert [number for number, marked in enumerate(classes, 1) if marked] == [1, 3, 4]


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("two", "must be line numbers or ranges"),
        ("2-", "must be line numbers or ranges"),
        ("0", "lines are 1 to 5"),
        ("4-999999999", "lines are 1 to 5"),
        ("4-2", 'Write "2-4"'),
    ],
)
def test_a_mistake_is_named_at_its_line(lessons, written, cause):
    [problem] = lessons(cell(written)).problems
    assert problem.startswith("index.md:3: hl_lines")
    assert cause in problem
