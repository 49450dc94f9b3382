"""A folder of notebooks, imported with a trial run and then built."""

import pytest
from mkdocs.utils.meta import get_data
from nbformat import v4

from export.courses import livelesson
from livelesson.build import addresses
from livelesson.build.raw_config import read_config
from livelesson.markdown.fences import scan
from livelesson.notebooks.course import find_pages
from web import Web

DOWNLOAD = """from os.path import basename, exists
from urllib.request import urlretrieve
def download(url):
    if not exists(basename(url)):
        urlretrieve(url, basename(url))
base = "%s/"
download(base + "diagram.py")
download(f"{base}magics.py")
import magics"""
#: Each cell, with the options that it must get.
CELLS = {
    "from diagram import SIDES\nprint(SIDES, open('words.txt').read(), open('../data/n.txt').read())": {},
    "%%expect ValueError\n1 / 0": {"raises": "ZeroDivisionError"},
    "[][0]": {"raises": "IndexError"},
    "class Die:\n    pass\ndie = Die()": {},
    "%%add_method_to Die\n\n    def roll(self):\n        return __import__('random').random()": {},
    "face = die.roll()": {},
    "face": {"varies": True},
    "ask = input\nname = ask()": {"manual": True},
    "name": {},
    "# Solution goes here": {},
    "die.weigh()": {"unfinished": True},
}


def write(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    made = [v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    path.write_text(v4.writes(v4.new_notebook(cells=made)))


def graded(source, **nbgrader):
    return v4.new_code_cell(source, metadata={"nbgrader": nbgrader})


@pytest.fixture(scope="module")
def made(tmp_path_factory, build_project):
    home, course = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("out") / "course"
    pages = {"/diagram.py": b"SIDES = 6", "/magics.py": b"import IPython.core.magic", "/w": b"word"}
    with Web(pages) as web, pytest.MonkeyPatch.context() as patch:
        patch.setattr(addresses, "cache_path", tmp_path_factory.mktemp("cache").joinpath)
        write(
            home / "part/10.ipynb",
            v4.new_code_cell("print('first')", metadata={"tags": ["remove-input"]}),
            DOWNLOAD % web.url,
            f"!wget -q {web.url}/w -O words.txt",
            v4.new_code_cell("stale", execution_count=1, outputs=[v4.new_output("stream", text="was fine")]),
            *CELLS,
        )
        write(
            home / "part/2.ipynb",
            v4.new_markdown_cell("# Two\n[On](10.ipynb) [Lost](lost.ipynb)"),
            graded("def one():\n    return 1", solution=True, grade_id="one"),
            graded("assert one() == 1", grade=True),
            graded("def two():\n    return one() + 1", solution=True, grade_id="two"),
            graded(
                "old = one\ndel one\ntry:\n    two()\nexcept NameError:\n    one = old\nassert one",
                grade=True,
            ),
            graded("three = 4", solution=True, grade_id="wrong"),
            graded("from nose.tools import assert_equal\nassert_equal(three, 3)", grade=True),
            graded(
                "def four():\n    raise NotImplementedError()", solution=True, grade_id="weak", checksum="1"
            ),
            graded("assert callable(four)", grade=True),
            graded("row = {}  # YOUR CODE HERE", solution=True, grade_id="key", checksum="1"),
            graded("assert row['a'] == 1", grade=True),
        )
        write(home / "submitted/pupil/2.ipynb", "1")
        (home / "broken.ipynb").write_text("{")
        (home / "data").mkdir()
        (home / "data/n.txt").write_text("7")
        result = livelesson("import", home, "-o", course)
        assert result.exit_code == 0, result.output
        build_project(course)
    return course, result.output, web.url


def test_the_course_has_the_notebooks_order_and_links(made):
    course, printed, _ = made
    assert read_config(course / "mkdocs.yml")["nav"] == ["index.md", {"part": ["part/2.md", "part/10.md"]}]
    assert "[On](10.md) Lost" in (course / "lessons/part/2.md").read_text()
    assert "1. [Two](part/2.md)" in (course / "lessons/index.md").read_text()
    assert ("broken.ipynb:1: This is not a notebook" in printed, "submitted is left out" in printed) == (
        True,
        True,
    )


def test_downloads_become_files_and_no_package_is_guessed(made):
    course, _, url = made
    named = [
        {"diagram.py": f"{url}/diagram.py"},
        {"magics.py": f"{url}/magics.py"},
        {"words.txt": f"{url}/w"},
    ]
    assert get_data((course / "lessons/part/10.md").read_text())[1] == {"files": ["../data/n.txt", *named]}


def test_the_trial_gives_each_cell_the_options_that_it_needs(made):
    markdown = (made[0] / "lessons/part/10.md").read_text()
    options = [fence.header.options for fence in scan(markdown.split("\n"))]
    shown = [{key: it[key] for key in it.keys() - {"group"}} for it in options if "hidden" not in it]
    assert shown == [{}, *CELLS.values()]
    assert "hidden\nprint('first')\n```\n\n```text\nfirst\n```" in markdown
    assert "```python\nstale\n```\n\n```text\nwas fine\n```" in markdown
    assert "has cells that failed here, and are now listings: 4." in made[1]


def test_the_trial_keeps_only_the_parts_of_exercises_that_work(made):
    headers = [fence.header for fence in scan((made[0] / "lessons/part/2.md").read_text().split("\n"))]
    kept = [f"{header.kind} {header.options['for']}" for header in headers if header.kind != "run"]
    assert kept == ["check one", "solution one", "check two", "solution two", "check key"]
    assert ("cell 6: Its tests are left out" in made[1], "cell 8: Its tests are left out" in made[1]) == (
        True,
        True,
    )


@pytest.mark.parametrize(
    ("name", "text", "order"),
    [
        ("_toc.yml", "root: c\nchapters:\n- file: b  # second\n- file: a.ipynb", "cba"),
        ("README.md", "[C](./c.ipynb), then <a href='a.ipynb'>", "cab"),
        ("README.md", "Mind [C](c.ipynb)", "abc"),
    ],
)
def test_a_table_of_contents_gives_the_order(tmp_path, name, text, order):
    for stem in "abc":
        write(tmp_path / f"{stem}.ipynb", "1")
    (tmp_path / name).write_text(text)
    assert list(find_pages(tmp_path)[0].values()) == [f"{stem}.md" for stem in order]
