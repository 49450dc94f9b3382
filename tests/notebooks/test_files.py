"""Notebooks of other versions, languages and states of repair."""

import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from nbformat import v4

from export.courses import livelesson
from livelesson.markdown.fences import scan
from livelesson.notebooks.importing import import_notebook


def test_version_3_is_read(imported):
    cells = [
        {"cell_type": "heading", "level": 1, "metadata": {}, "source": ["Old"]},
        {"cell_type": "code", "language": "python", "metadata": {}, "input": ["1 / 0"], "outputs": []},
    ]
    cells[1]["outputs"] = [
        {"output_type": "pyerr", "ename": "ZeroDivisionError", "evalue": "", "traceback": []}
    ]
    old = {"nbformat": 3, "nbformat_minor": 0, "metadata": {"name": ""}, "worksheets": [{"cells": cells}]}
    lesson = imported(json.dumps(old).encode())
    assert (
        lesson.markdown == '# Old\n\n```python run group="notebook" raises="ZeroDivisionError"\n1 / 0\n```\n'
    )


def test_a_byte_order_mark_and_windows_line_endings_change_nothing(imported):
    notebook = v4.new_notebook(
        cells=[v4.new_markdown_cell("# Été\r\n\r\ntext"), v4.new_code_cell("x = 1\r\nx")]
    )
    lesson = imported(v4.writes(notebook).replace("\n", "\r\n").encode("utf-8-sig"))
    assert lesson.markdown == '# Été\n\ntext\n\n```python run group="notebook"\nx = 1\nx\n```\n'


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b'{\n"cells": [\n<<<<<<< HEAD', "my_notes.ipynb:3: This is not a notebook, or it is damaged."),
        (b"", "my_notes.ipynb:1: This is not a notebook"),
        (b"\xff\xfe{\x00", "it is not UTF-8 text"),
        (b"[]", "is damaged, or is not a notebook"),
        (b'{"nbformat": 9}', "Unsupported nbformat version 9"),
        (
            b'{"nbformat": 4, "metadata": {}, "cells": [{"cell_type": "code", "metadata": {}}]}',
            "'source' is missing",
        ),
        (b'{"nbformat": 4, "metadata": {}, "cells": []}', "is empty"),
        (b'{"nbformat": 4, "metadata": {"kernelspec": {"language": "R"}}, "cells": []}', "is written in R"),
    ],
)
def test_what_cannot_be_imported_is_refused_with_its_cause(imported, tmp_path, content, said):
    lesson = imported(content)
    assert (lesson.status, said in lesson.printed) == (1, True), lesson.printed
    assert not (tmp_path / "lessons").exists()


def test_a_page_is_named_after_its_heading_even_if_that_comes_late(imported):
    lesson = imported("1", v4.new_markdown_cell("# <i>Waves</i>: *part* 1"))
    assert lesson.meta == {"title": "Waves: part 1"}


def test_too_many_cells_are_refused(imported):
    assert "2,001 code cells; the limit is 2,000" in imported(*[v4.new_code_cell("1")] * 2001).printed


def test_nothing_is_overwritten_but_an_equal_file_is_shared(imported, tmp_path):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "home/data.csv").write_text("new")
    (tmp_path / "lessons/data.csv").write_text("old")
    refused = imported("open('data.csv')")
    assert (refused.status, refused.markdown, "data.csv already exists" in refused.printed) == (1, "", True)

    (tmp_path / "home/data.csv").write_text("old")
    first = imported("open('data.csv')")
    second = imported("2")
    assert (first.status, second.status, second.markdown) == (0, 1, first.markdown)


@pytest.mark.parametrize(
    ("page", "said"),
    [("docs/a.md", "Add a.md to `nav`"), ("docs/a.md", "add md_in_html"), ("a.md", "not part of the course")],
)
def test_the_author_is_told_what_the_course_still_needs(tmp_path, monkeypatch, page, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mkdocs.yml").write_text("site_name: A\nnav: [index.md]\n")
    (tmp_path / "a.ipynb").write_text(
        v4.writes(v4.new_notebook(cells=[v4.new_markdown_cell("<div>*a*</div>")]))
    )
    assert said in livelesson("import", "a.ipynb", "-o", page).output


PIECES = [
    "```",
    "\n",
    "\n\n",
    "    ",
    "- ",
    "> ",
    "<!--",
    "-->",
    "<div>",
    "</div>",
    "<pre>",
    "`",
    "[a](",
    ")",
    "|",
    "~~~",
]


@given(pieces=st.lists(st.sampled_from([*PIECES, "python run", "question", "x"]), max_size=12))
@example(pieces=["- ```\n  x\n  ```"])
@example(pieces=["<pre><!--"])
def test_no_markdown_makes_a_cell_or_swallows_one(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any.ipynb"
    cells = [
        v4.new_markdown_cell("".join(pieces)),
        v4.new_code_cell("1"),
        v4.new_markdown_cell("<!-- end -->"),
    ]
    path.write_text(json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}))
    fences = scan(import_notebook(path, path.with_suffix(".md")).markdown.split("\n"))
    assert [(fence.body, fence.in_comment) for fence in fences] == [("1", False)]
