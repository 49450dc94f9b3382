"""Whatever happens to a cache or to deno, the build recovers or says what is wrong."""

import random
import subprocess

import pytest
from mkdocs.exceptions import Abort
from packaging.specifiers import SpecifierSet

from livelesson.cache import user_cache
from livelesson.markdown.withheld_solutions import restored, withhold
from livelesson.packages import slim, target
from livelesson.packages.sources import Sources, cached_copy
from wheels import make_wheel

LESSON = """
    ---
    files: [numbers.txt]
    packages: [tiny]
    ---
    # Sums

    $x^2$

    ```python run
    import tiny
    n = 1  # @slider 1 5
    print(len(open("numbers.txt").read()))
    ```
"""
DAMAGE = {
    "cut short": lambda data: data[: len(data) // 2],
    # A result stays valid JSON, and a zip keeps its directory.
    "altered": lambda data: data.replace(b"120000", b"120001").replace(b"tiny", b"tidy"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_every_damaged_file_of_both_caches_is_made_again(lessons, tmp_path, monkeypatch, damage):
    monkeypatch.setattr(user_cache, "FOLDER", tmp_path / "user")
    (tmp_path / "wheels").mkdir()
    make_wheel(tmp_path / "wheels", "tiny")
    # Only a package that Pyodide lists is compiled and cached.
    monkeypatch.setattr(target, "distribution", lambda: {"tiny": {}})
    monkeypatch.setattr(slim, "compile_zip", lambda data, _: data)
    config = "plugins: [livelesson: {wheels: wheels}]"
    first = lessons({"index.md": LESSON, "numbers.txt": random.Random(1).randbytes(60_000).hex()}, config)
    assert (first.problems, first.printed()) == ([], ["120000\n"])

    def contents(*folders):
        paths = (path for folder in folders for path in (tmp_path / folder).rglob("[!.]*"))
        return {path: path.read_bytes() for path in paths if path.is_file()}

    cached, page = contents("user", ".cache"), first.html()
    assert {path.parent.name for path in cached} == {"packed", "compiled", "livelesson"}
    for path, data in cached.items():
        path.write_bytes(damage(data))
    assert lessons({}, config).html() == page
    assert [path for path, data in cached.items() if path.read_bytes() == damage(data) != data] == []


def test_a_damaged_wheel_is_no_fallback_for_an_index_that_cannot_be_reached(tmp_path, monkeypatch):
    monkeypatch.setattr(user_cache, "FOLDER", tmp_path / "user")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess("", 1, "", "offline"))
    made = [make_wheel(tmp_path, "tiny", version) for version in ("1.0", "2.0")]
    older, newer = (cached_copy(path.name, path.read_bytes(), None).path for path in made)
    newer.write_bytes(b"half")
    assert Sources(tmp_path).newest("tiny", SpecifierSet()).path == older


def test_a_damaged_solution_is_not_published(tmp_path):
    withheld = withhold({"kind": "solution", "line": 7, "body": "x = 100"}, tmp_path)
    [path] = tmp_path.glob(".cache/*/*")
    path.write_text("x = 10")
    assert "damaged. Run `zensical build --clean`" in restored(withheld, tmp_path).get("cause", "")


@pytest.mark.parametrize("markdown", ["```python run\n1\n```", "$x$"])
def test_a_missing_deno_is_named_with_its_remedy(lessons, counting_sandbox, monkeypatch, caplog, markdown):
    def find_deno_bin():
        raise FileNotFoundError("bin/deno")

    counting_sandbox.close()
    monkeypatch.setattr("livelesson.runtime.sandbox.find_deno_bin", find_deno_bin)
    with pytest.raises(Abort):
        lessons(markdown)
    assert "is missing or cannot start (bin/deno). Install it again: pip install" in caplog.text


def test_a_python_that_died_between_builds_is_no_fault_of_a_cell(lessons, counting_sandbox):
    counting_sandbox.start()
    counting_sandbox.process.kill()
    counting_sandbox.process.wait()
    assert lessons("```python run\nprint(1)\n```").printed() == ["1\n"]
