import os
import subprocess
import sys
from zipfile import ZipFile

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from mkdocs.config import load_config

from export.courses import livelesson
from livelesson.scaffold import starter
from livelesson.scaffold.new_files import write_new
from manual import examples


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new") / "café: $5 & #1"
    assert livelesson("new", folder).exit_code == 0
    return folder


def test_the_workflow_installs_a_livelesson_that_builds_the_course_strictly(course, tmp_path):
    steps = yaml.safe_load((course / ".github/workflows/pages.yml").read_bytes())["jobs"]["publish"]["steps"]
    # Tests ask no index, so this environment supplies the dependencies.
    environment = os.environ | {
        "PIP_TARGET": str(tmp_path),
        "PIP_NO_DEPS": "1",
        "PYTHONPATH": str(tmp_path),
        "PATH": os.path.dirname(sys.executable),  # noqa: PTH120
        "SITE_URL": "https://teacher.example/course",
    }
    script = "\n".join(step["run"] for step in steps if "run" in step)
    script += "\npython -c 'import livelesson; print(livelesson.__file__)'"
    printed = subprocess.check_output(["/bin/sh", "-ec", script], cwd=course, env=environment, text=True)
    assert printed.endswith(f"{tmp_path}/livelesson/__init__.py\n")

    [published] = [step["with"]["path"] for step in steps if "upload-pages" in step.get("uses", "")]
    page = (course / published / "first-lesson/index.html").read_text(encoding="utf-8")
    assert "https://teacher.example/course/first-lesson/" in page
    for part in (
        "After ten years: 162.89",
        "ll-chart",
        "ll-controls",
        "ll-solution",
        "<math",
        "Café: $5 & #1",
    ):
        assert part in page


def test_the_workflows_actions_do_not_need_node_20(course):
    first_on_node_24 = {
        "actions/checkout": 5,
        "actions/setup-python": 6,
        "actions/configure-pages": 6,
        "actions/upload-pages-artifact": 5,
        "actions/deploy-pages": 5,
    }
    steps = yaml.safe_load((course / ".github/workflows/pages.yml").read_bytes())["jobs"]["publish"]["steps"]
    used = dict(step["uses"].split("@v") for step in steps if "uses" in step)
    assert [action for action, major in used.items() if int(major) < first_on_node_24[action]] == []


def test_the_wheel_that_a_course_carries_can_start_another(course):
    [wheel] = course.glob("vendor/*.whl")
    assert wheel.name in (course / "README.md").read_text(encoding="utf-8")
    with ZipFile(wheel) as archive:
        assert "livelesson/scaffold/course/.github/workflows/pages.yml" in archive.namelist()
        assert not any(name.endswith(".pyc") for name in archive.namelist())


def test_the_manuals_pytest_example_passes_on_the_starter(course):
    (course / "test_course.py").write_text(examples("testing.md", "python")[0])
    run = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=course, capture_output=True, text=True)
    assert "3 passed" in run.stdout, run.stdout


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("my-first_course", "My first course"),
        ("2027", "2027"),
        ("null", "Null"),
        ("!ENV HOME", "!ENV HOME"),
        ("a\nplugins: []", "A plugins: []"),
        ('<b>"x"', "‹b›”x”"),
        ("物理 🚀", "物理 🚀"),
        ("---", "My course"),
    ],
)
def test_the_folders_name_stays_text(tmp_path, monkeypatch, name, title):
    monkeypatch.setattr(starter, "own_wheel", lambda: ("quick.whl", b""))
    livelesson("new", tmp_path / name)
    assert load_config(str(tmp_path / name / "mkdocs.yml")).site_name == title


@given(st.text())
def test_any_title_survives_yaml(name):
    title = starter.title_from(name)
    assert yaml.safe_load(f"name: {starter._quoted(title)}".encode()) == {"name": title}


@pytest.mark.parametrize("name", ["mkdocs.yaml", "README.md", "lessons/index.md", "lessons"])
def test_nothing_is_written_if_anything_is_in_the_way(tmp_path, name):
    mine = tmp_path / name
    mine.parent.mkdir(exist_ok=True)
    mine.write_text("mine")
    result = livelesson("new", tmp_path)
    assert (result.exit_code, str(tmp_path) in result.output) == (1, True)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [mine]
    assert mine.read_text() == "mine"


def test_a_link_that_leads_nowhere_is_not_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(Exception, match="already exists"):
        write_new({tmp_path / "link": b""}, "")
    assert not (tmp_path / "elsewhere").exists()
