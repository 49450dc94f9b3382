"""From a page's `packages:` and `files:` to its resources."""

import io
import os
import shutil
import subprocess
import unicodedata
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mkdocs.utils.meta import get_data

from livelesson.build import data_files as files
from livelesson.build.resources import SiteResources
from livelesson.errors import LessonError
from livelesson.packages.lock import read_lock
from livelesson.packages.sources import Sources
from livelesson.runtime.assets import Assets
from wheels import make_wheel

LOCK = Path(__file__).parents[2] / "livelesson.lock"
PAGE = "part/page.md"


class Project:
    def __init__(self, folder, mirror):
        self.folder = folder
        self.lessons = folder / "lessons"
        self.assets = Assets()
        self.sources = Sources(folder, Path("wheels"), mirror)
        shutil.copy(LOCK, folder)
        make_wheel(folder / "wheels", "top", requires=["base"], files={"top/tests/data.py": ""})
        make_wheel(folder / "wheels", "base")

    def write(self, name, content=b""):
        path = self.lessons / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def site(self, front_matter, **others):
        texts = {PAGE: front_matter} | {f"{name}.md": text for name, text in others.items()}
        paths = {
            name: self.write(name, f"---\ntitle: A\n{text}\n---\n".encode()) for name, text in texts.items()
        }
        pages = {name: get_data(path.read_text("utf-8"))[1] for name, path in paths.items()}
        return SiteResources(pages, self.lessons, self.assets, self.sources)

    def files(self, front_matter):
        found = self.site(front_matter).for_page(PAGE)["files"]
        return {name: self.assets.read(asset) for name, asset in found.items()}

    def refusal(self, front_matter):
        site = self.site(front_matter)
        with pytest.raises(LessonError) as refused:
            site.for_page(PAGE)
        site.save_lock()
        return str(refused.value)


@pytest.fixture
def project(tmp_path, serve):
    return Project(tmp_path, serve(tmp_path))


def test_a_page_gets_its_own_packages_and_the_lock_holds_the_whole_sites(project, monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("pip ran"))
    site = project.site("packages: [base]", other="packages: [top]", plain="")
    assert [wheel["name"] for wheel in site.for_page(PAGE)["wheels"]] == ["base"]
    top = site.for_page("other.md")["wheels"][-1]
    assert (top["imports"], top["needs"]) == (["top"], ["base"])
    assert "top/tests/data.py" in ZipFile(io.BytesIO(project.assets.read(top["asset"]))).namelist()
    assert site.for_page("plain.md") == {"wheels": [], "files": {}}
    site.save_lock()
    assert read_lock(project.folder).keys() == {"base", "top"}


def test_numpy_ships_as_bytecode_with_its_licence_and_without_tests(project):
    numpy = project.site("packages: numpy").for_page(PAGE)["wheels"][-1]
    names = ZipFile(io.BytesIO(project.assets.read(numpy["asset"]))).namelist()
    assert "numpy/testing/__init__.pyc" in names
    assert any(name.endswith("licenses/LICENSE.txt") for name in names)
    assert [name for name in names if name.endswith((".py", ".pyi", ".h")) or "/tests/" in name] == []
    assert numpy["asset"]["size"] < 3_500_000


@pytest.mark.parametrize(
    "written",
    [
        "packages: top, base",
        "Packages: [TOP]",
        "packages:\n  - top >=1, <2",
        "packages: top[a,b]>=1,<2, base",
    ],
)
def test_packages_as_people_write_them(project, written):
    assert [w["name"] for w in project.site(written).for_page(PAGE)["wheels"]] == ["base", "top"]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("packages:\n  - base\n  - sklearn", "5: sklearn is the name that code imports. Write scikit-learn"),
        ("packages: [random]", "3: random comes with Python."),
        ("packages: [base>=1,<2]", '3: "<2" is not a package.'),
        ("packages: [--index-url=x]", '3: "--index-url=x" is not a package.'),
        ("packages: ['top @ file:///top.whl']", '3: "top @ file:///top.whl" is a file.'),
        ("packages: {top: 1}", '3: "packages" must be a list'),
        ("files: [7]", '3: "files" must be a list'),
        ("packages:\n  - base\n  - no-such-thing", "5: No wheel of no-such-thing runs in the browser."),
    ],
)
def test_a_bad_entry_names_its_line_and_spares_the_lock(project, written, message):
    assert project.refusal(written).startswith(f"{PAGE}:{message}")
    assert (project.folder / LOCK.name).read_bytes() == LOCK.read_bytes()


def test_one_pages_mistake_does_not_fail_another(project):
    site = project.site("packages: [base]", other="packages: [random]")
    assert [wheel["name"] for wheel in site.for_page(PAGE)["wheels"]] == ["base"]


@pytest.mark.parametrize(
    ("source", "fix"),
    [
        ("import os\nimport numpy.linalg", "packages: [base, numpy]"),
        ("\nfrom PIL import Image", "packages: [base, pillow]"),
        ("\nimport base, tools", "files: [tools.py]"),
    ],
)
def test_an_undeclared_import_names_the_line_and_the_fix(project, source, fix):
    project.write("part/tools.py")
    with pytest.raises(LessonError) as refused:
        project.site("packages: [base]").check_imports(PAGE, 10, source)
    assert (refused.value.file, refused.value.line) == (PAGE, 11)
    assert f'Put "{fix}" in the front matter' in refused.value.cause


def test_declared_optional_and_standard_imports_pass(project):
    project.write("part/kit/tools.py")
    site = project.site("packages: [top]\nfiles: [kit]")
    for source in [
        "import top, base, kit.tools, compression.zstd",
        "try:\n    import numpy\nexcept ImportError:\n    pass",
        "open('made.py', 'w').close()\nimport made",
        "import (",
    ]:
        assert site.check_imports(PAGE, 1, source) is None


def test_files_arrive_byte_for_byte_under_the_path_that_a_cell_opens(project):
    content = b"\xef\xbb\xbfa,b\r\n\x00\xff\t"
    for name in ["part/data/a b.csv", "shared.csv", unicodedata.normalize("NFD", "part/café.csv")]:
        project.write(name, content)
    assert project.files(r"files: [./data\a b.csv, ../shared.csv, café.csv]") == dict.fromkeys(
        ["data/a b.csv", "../shared.csv", "café.csv"], content
    )


def test_a_folder_gives_its_files_but_not_hidden_ones(project):
    for name in ["a.csv", "deep/b.csv", ".DS_Store", "__pycache__/c.pyc"]:
        project.write(f"part/data/{name}")
    assert project.files("files: [data/]").keys() == {"data/a.csv", "data/deep/b.csv"}


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("../../secret.txt", "is outside the lessons folder"),
        ("data/../../../secret.txt", "is outside the lessons folder"),
        ("/secret.txt", "is an absolute path"),
        (r"C:\secret.txt", "is an absolute path"),
        ("links/file", "is a link to a place outside"),
        ("links", "is a link to a place outside"),
        ("above/secret.txt", "is a link to a place outside"),
        ("nested", "is a link to a place outside"),
        ("dangling", "leads nowhere"),
        ("pipe", "is not an ordinary file"),
        ("data/houses.csv", 'differs in letter case from the name on disk, "Houses.csv"'),
        ("data/Huoses.csv", 'Did you mean "Houses.csv"?'),
    ],
)
def test_a_path_that_cannot_be_used_is_refused_at_its_line(project, written, message):
    part = project.write("part/data/Houses.csv").parents[1]
    (project.folder / "secret.txt").write_text("secret")
    for folder in ("links", "nested"):
        (part / folder).mkdir()
    (part / "links/file").symlink_to(project.folder / "secret.txt")
    (part / "above").symlink_to(project.folder)
    (part / "nested/above").symlink_to(project.folder)
    (part / "dangling").symlink_to(part / "nothing")
    os.mkfifo(part / "pipe")
    refusal = project.refusal(f"files:\n  - data/Houses.csv\n  - {written}")
    assert refusal.startswith(f"{PAGE}:5: ")
    assert message in refusal


def test_files_past_the_limits_are_refused_unread(project):
    for name, size in {"huge": 50_000_001, "a": 40_000_000, "b": 40_000_000, "c": 40_000_000}.items():
        os.truncate(project.write(f"part/{name}"), size)
    assert "the limit is 50 MB" in project.refusal("files: [huge]")
    assert "come to 120.0 MB; the limit is 100 MB" in project.refusal("files: [a, b, c]")
    assert project.assets.packed == {}


@pytest.fixture(scope="module")
def guarded_lessons(tmp_path_factory):
    outer = tmp_path_factory.mktemp("outer")
    (outer / "lessons/part").mkdir(parents=True)
    for name in ["a", "lessons/a", "lessons/part/a"]:
        (outer / name).write_text(name)
    return outer / "lessons"


@given(
    st.lists(st.sampled_from(["..", ".", "a", "A", "part", "lessons", "/", "/", "\\", "\0", "~"])).map(
        "".join
    )
)
def test_no_path_reaches_outside_the_lessons_folder(guarded_lessons, written):
    try:
        found = files.find_files(written, PAGE, guarded_lessons)
    except files.FileError:
        found = {}
    assert all(path.read_text().startswith("lessons/") for path in found.values())
