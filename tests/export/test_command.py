import subprocess
import sys

import pytest

from export.courses import export, livelesson, write_project
from livelesson.export.archive import files_in

PROSE = {"index.md": "# Home\n", "lesson.md": "# Lesson\n"}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_project(tmp_path, PROSE))
    return tmp_path


def test_help_lists_the_commands_without_loading_mkdocs():
    program = "from livelesson.cli import main; main(['-h'], standalone_mode=False)"
    program += "; import sys; print('mkdocs' in sys.modules)"
    shown = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "export" in shown
    assert shown.endswith("False\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("offline -o mkdocs.yml", "must end in .zip"),
        ("offline -o lessons/a.zip", "among the lessons"),
        ("offline -o mkdocs.yml/a.zip", "mkdocs.yml"),
        ("offline -o a.zip -f lessons", "There is no mkdocs.yml in"),
        ("scorm -o a.zip --page leson.md", 'Did you mean "lesson.md"?'),
        ("scorm -o a.zip --page ../mkdocs.yml", "no published page"),
        ("scorm -o a.zip --runtime-from example.org", "not the address of a site"),
        ("scorm -o a.zip --runtime-from https://me:secret@example.org", "every learner could read"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(project, arguments, message):
    before = sorted(project.rglob("*"))
    result = livelesson("export", *arguments.split())
    assert result.exit_code != 0
    assert message in result.output
    assert sorted(project.rglob("*")) == before


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("mkdocs.yml", "site_name: X\ndocs_dir: lessons\n", 'does not list "livelesson"'),
        ("mkdocs.yml", "site_name: [\n", "line 2"),
        ("lessons/lesson.md", "# Lesson\n\n```python run colour\npass\n```\n", "lesson.md:3"),
    ],
)
def test_a_failed_export_names_the_cause_and_keeps_the_earlier_zip(project, name, content, message):
    (project / name).write_text(content)
    (project / "a.zip").write_text("earlier")
    result = livelesson("export", "offline", "-o", "a.zip")
    assert result.exit_code == 1
    assert message in result.output
    assert (project / "a.zip").read_text() == "earlier"


def test_a_configuration_that_holds_no_settings_is_explained(project):
    (project / "mkdocs.yml").write_text("- a list")
    result = livelesson("finish")
    assert (result.exit_code, "mkdocs.yml must hold settings" in result.output) == (1, True)


def test_an_export_changes_nothing_but_its_zip_and_repeats_exactly(project):
    (project / "site").mkdir()
    (project / "site/index.html").write_text("published")
    before = files_in(project)
    for page in ("lesson.md", "lessons/lesson.md"):
        result = livelesson("export", "scorm", "--page", page, "-o", f"out/{len(page)}.zip")
        assert "Upload it to your LMS" in result.output
    assert files_in(project) == sorted([*before, "out/9.zip", "out/17.zip"])
    assert (project / "out/9.zip").read_bytes() == (project / "out/17.zip").read_bytes()


def test_exporting_one_page_leaves_the_lock_file_as_it_was(project):
    write_project(project, {"lesson.md": "---\npackages: [numpy]\n---\n```python run manual\npass\n```\n"})
    lock = project / "livelesson.lock"
    lock.write_text('{"packages": {}}')
    export(project, project / "out", "scorm", "--page", "lesson.md")
    assert lock.read_text() == '{"packages": {}}'
