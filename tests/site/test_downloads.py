import ast
import inspect
import os
import re
import subprocess
import sys
import textwrap

import nbformat
import pytest
from matplotlib import pyplot
from playwright.sync_api import expect

from engines import launch_firefox
from export.courses import export, write_project
from livelesson.build import standalone_runtime
from livelesson.testing import Lesson
from livelesson.testing.console import watch_errors
from manual import examples

LESSON = '''
    ---
    files: [../data/n.txt, tools.py]
    ---
    # Random

    ```python run group=g hidden
    import random, tools
    x = int(open("../data/n.txt").read())
    ```
    ```python run title="Shadows"
    list = sum = 3
    plot({"title": "Line", "series": [{"points": [[0, 1], [1, 2]]}]})
    x = "mine"
    x, sum
    ```
    ```python run raises=NameError
    print("before")
    x
    ```
    ```python run raises=SyntaxError
    print(\'\'\'a\'\'\', """b"""
    ```
    ```python run
    import asyncio
    await asyncio.sleep(0)
    sum([1, 2])  # the real sum
    ```
    ```python run manual
    print("Hello", input())
    ```
    ```python run group=g
    print(tools.double(x), "é")
    ```
    '''
FILES = {"part/index.md": LESSON, "data/n.txt": "21", "part/tools.py": "def double(n): return 2 * n"}


NAMES = {"Python file": "lesson-sums.py", "notebook": "lesson-sums.ipynb"}
#: By the place of the cell among those shown.
EDITS = {
    0: 'print("mine", r"\\d", """é""")\nplot({"title": "Own", "series": []})\n6 * 7',
    3: "print('''unfinished''', \"\"\"",
    5: "print(x + 1)",
}


@pytest.fixture(scope="module")
def site(build_site):
    files = {name: textwrap.dedent(text).removeprefix("\n") for name, text in FILES.items()}
    return build_site(files | {"hot.md": "# One-hot encoding: why\n\n```python run manual\nprint('é')\n```"})


@pytest.fixture
def download(site, visit, tmp_path):
    def download(kind, path="part/", edits=None):
        lesson = visit()
        lesson.page.add_init_script("delete globalThis.WebAssembly")
        lesson.open(site.url + path)
        for place, source in (edits or {}).items():
            lesson.cells[place].write(source)
        return download_from(lesson.page, kind, tmp_path)

    return download


def choose_download(page, kind):
    page.get_by_role("button", name="Lesson tools").click()
    page.get_by_text(f"Download as a {kind}").click()


def download_from(page, kind, folder):
    with page.expect_download() as started:
        choose_download(page, kind)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def run_script(script, typed=""):
    (elsewhere := script.parent / "elsewhere").mkdir()
    return subprocess.run(
        [sys.executable, "-S", script],
        cwd=elsewhere,
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1"},
        check=True,
    )


@pytest.mark.parametrize(("typed", "greeting"), [("", ""), ("y\nAda\n", "Hello Ada\n")])
def test_the_script_runs_in_plain_python(download, typed, greeting):
    script = download("Python file")
    ran = run_script(script, typed)
    assert script.name == "lesson-random.py"
    assert ran.stdout == (
        "42 é\n[Line: install matplotlib to see it]\n('mine', 3)\nbefore\n3\n"
        f"Run Cell 6? Ctrl+C stops it. [y/N] {greeting}"
    )
    assert re.findall(r"^\w+Error", ran.stderr, re.MULTILINE) == ["NameError", "SyntaxError"]


def test_the_notebook_is_valid_and_runs_as_its_tags_say(download, tmp_path, monkeypatch, capsys):
    notebook = nbformat.read(download("notebook"), as_version=4)
    nbformat.validate(notebook)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    variables, failed = {}, []
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "code" and "skip-execution" not in tags:
            try:
                outcome = eval(
                    compile(cell.source, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), variables
                )
                if inspect.iscoroutine(outcome):
                    with pytest.raises(StopIteration):
                        while True:
                            outcome.send(None)
            except Exception as error:
                failed.append((type(error), tags))
    del sys.modules["tools"]
    assert capsys.readouterr().out == "42 é\n[Line: install matplotlib to see it]\nbefore\n"
    assert failed == [(NameError, ["raises-exception"]), (SyntaxError, ["raises-exception"])]


def test_every_chart_in_the_manual_draws_outside_the_page(monkeypatch):
    drawn = []
    pyplot.switch_backend("agg")
    monkeypatch.setattr(pyplot, "show", lambda: (drawn.append(pyplot.gca().has_data()), pyplot.close()))
    for example in examples("plot.md", "python"):
        exec(example, {"plot": standalone_runtime.plot})
    assert len(drawn) > 5
    assert all(drawn)


def test_a_kind_that_only_the_page_draws_is_named_and_the_rest_is_drawn(monkeypatch, capsys):
    drawn = []
    pyplot.switch_backend("agg")
    monkeypatch.setattr(pyplot, "show", lambda: (drawn.append(len(pyplot.gca().lines)), pyplot.close()))
    series = [{"kind": "errorbar", "points": [[0, 1, 2]]}, {"points": [[0, 1], [1, 2]]}]
    standalone_runtime.plot({"series": series})
    assert (drawn, capsys.readouterr().out) == (
        [1],
        "[errorbar: only the lesson's page can draw this series]\n",
    )


def test_a_title_is_not_taken_for_the_scripts_encoding(download):
    assert "é" in ast.unparse(ast.parse(download("Python file", "hot/").read_bytes()))


def test_the_script_runs_the_learners_code_and_goes_on_after_a_mistake_in_it(download):
    ran = run_script(download("Python file", edits=EDITS))
    assert ran.stdout.startswith(
        "22\nmine \\d é\n[Own: install matplotlib to see it]\n42\nbefore\nRun Cell 6?"
    )
    assert re.findall(r"^\w+Error", ran.stderr, re.MULTILINE) == ["NameError", "SyntaxError", "SyntaxError"]


def test_the_notebook_holds_the_learners_code(download):
    notebook = nbformat.read(download("notebook", edits=EDITS), as_version=4)
    nbformat.validate(notebook)
    sources = [cell.source.removeprefix("start_afresh()\n") for cell in notebook.cells]
    assert set(EDITS.values()) <= set(sources)
    assert not any("list = sum" in source for source in sources)


def test_a_download_that_cannot_be_fetched_says_so_and_can_be_tried_again(site, visit, tmp_path):
    page = visit(site.url + "hot/").page
    page.route(
        "**/downloads/*", lambda route: route.fulfill(body="", content_type="text/javascript"), times=1
    )
    choose_download(page, "notebook")
    expect(page.locator("live-lesson")).to_contain_text("The download could not be made")
    assert download_from(page, "notebook", tmp_path).name == "lesson-one-hot-encoding-why.ipynb"
    expect(page.locator("live-lesson")).not_to_contain_text("could not be made")


@pytest.fixture(scope="module")
def offline_folder(tmp_path_factory):
    page = "# Sums\n\n```python run manual\nprint(1)\n```\n"
    project = write_project(tmp_path_factory.mktemp("project"), {"index.md": page})
    return export(project, tmp_path_factory.mktemp("stick") / "course", "offline")


def open_and_edit(context, folder, console_errors):
    watch_errors(context, console_errors.append)
    context.add_init_script("delete globalThis.WebAssembly")
    lesson = Lesson(context.new_page()).open((folder / "index.html").as_uri())
    lesson.cells[0].write("print(2 + 2)")
    return lesson.page


def test_chromium_downloads_from_a_double_clicked_folder(chromium, offline_folder, tmp_path, console_errors):
    with chromium.new_context() as context:
        page = open_and_edit(context, offline_folder, console_errors)
        for kind, name in NAMES.items():
            assert download_from(page, kind, tmp_path).name == name
            assert "print(2 + 2)" in (tmp_path / name).read_text(encoding="utf-8")


def test_firefox_downloads_from_a_double_clicked_folder(playwright, offline_folder, tmp_path, console_errors):
    """Playwright hears of no download from an installed Firefox, so the test watches the folder."""
    with launch_firefox(playwright, downloads_path=tmp_path) as firefox:
        page = open_and_edit(firefox.new_context(), offline_folder, console_errors)
        for count, kind in enumerate(NAMES, 1):
            choose_download(page, kind)
            while len(saved := finished_downloads(tmp_path)) < count:
                page.evaluate("new Promise(requestAnimationFrame)")
    assert [b"print(2 + 2)" in path.read_bytes() for path in saved] == [True, True]


def finished_downloads(folder):
    """Firefox holds a download's name with an empty file, and fills one that ends `.part`."""
    return [path for path in folder.iterdir() if path.suffix != ".part" and path.stat().st_size]
