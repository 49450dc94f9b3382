"""No cell can affect another, other than through its group."""

import base64
import gzip

import pytest

from kernel_changes import CHANGES, IMPORTS


@pytest.mark.parametrize(("change", "look"), CHANGES)
def test_a_change_lasts_for_one_run(run, change, look):
    before = run(IMPORTS + look)
    assert before.status == "done"
    assert run(f"{IMPORTS}{change}\n1 / 0").error["name"] == "ZeroDivisionError"
    assert run(IMPORTS + look).events == before.events


def test_a_changed_builtin_applies_to_the_cell_that_changed_it(run):
    assert run("import builtins\nbuiltins.len = lambda _: 99\nprint(len(''))").text == "99\n"


@pytest.mark.parametrize("module", ["random", "numpy.random"])
def test_a_seed_lasts_for_one_run(run, module):
    draws = set()
    for _ in range(2):
        run(f"import {module} as random\nrandom.seed(1)")
        draws.add(run(f"import {module} as random\nrandom.random()").value)
    assert len(draws) == 2


def lesson_files(host, files):
    host.assets |= files
    return {"wheels": [], "files": {name: {"path": name, "size": len(data)} for name, data in files.items()}}


@pytest.mark.parametrize(
    "spoil", ["open('data/a.csv', 'w').write('9,9')", "import shutil; shutil.rmtree('data')"]
)
def test_a_spoiled_file_is_laid_out_again(run, host, spoil):
    resources = lesson_files(host, {"data/a.csv": b"1,2", "../b.csv": b"3"})
    assert run(spoil, resources=resources).status == "done"
    result = run("open('data/a.csv').read(), open('../b.csv').read()", resources=resources)
    assert (result.value, result.of("file")) == ("('1,2', '3')", [])


def test_an_upload_that_clashes_with_a_folder_is_an_error(run, host):
    result = run("pass", resources=lesson_files(host, {"data/a.csv": b"1"}), uploads={"data": ""})
    assert (result.status, result.error["name"]) == ("error", "IsADirectoryError")


def test_another_pages_files_are_gone(run, host):
    run("pass", resources=lesson_files(host, {"a.csv": b"1"}))
    assert run("import os\nos.listdir()").value == "[]"


def test_a_file_left_open_is_offered_whole(run):
    assert run("f = open('a.txt', 'w')\nf.write('hi');").of("file") == [
        {"type": "file", "name": "a.txt", "data": "aGk="}
    ]


def test_a_helper_module_starts_afresh(run, host):
    resources = lesson_files(host, {"../shared/tools.py": b"calls = []\nprint('loaded')"})
    for _ in range(2):
        result = run("import tools\ntools.calls.append(1)\ntools.calls", resources=resources)
        assert (result.text, result.value) == ("loaded\n", "[1]")


@pytest.mark.parametrize("folder", ["lesson", "lesson1"])
def test_a_folder_beside_the_pages_may_have_any_name(run, host, folder):
    files = {f"../{folder}/tools.py": b"n = 1", f"../{folder}/a.csv": b"theirs", "a.csv": b"ours"}
    source = f"import tools\ntools.n, open('a.csv').read(), open('../{folder}/a.csv').read()"
    assert run(source, resources=lesson_files(host, files)).value == "(1, 'ours', 'theirs')"


def test_files_that_are_never_closed_are_whole(run):
    source = """
        import csv, gzip, zipfile
        writer = csv.writer(open("r.csv", "w"))
        writer.writerows([n] for n in range(20_000))
        packed = gzip.open("a.gz", "wt")
        packed.write("text")
        archive = zipfile.ZipFile("b.zip", "w")
        archive.writestr("x", "y")
    """
    files = {event["name"]: base64.b64decode(event["data"]) for event in run(source).of("file")}
    assert (len(files["r.csv"].splitlines()), gzip.decompress(files["a.gz"])) == (20_000, b"text")
    assert files["b.zip"][-22:].startswith(b"PK\5\6")


def test_in_mid_group_an_open_file_is_offered_whole_and_stays_open(run):
    first = "import csv\nwriter = csv.writer(open('r.csv', 'w'))\nwriter.writerow([1]);"
    assert run(first, continues=True).last("file")["data"] == base64.b64encode(b"1\r\n").decode()
    assert (
        run(first, "writer.writerow([2]);").last("file")["data"] == base64.b64encode(b"1\r\n2\r\n").decode()
    )


def test_exit_handlers_and_finalisers_run_when_the_script_ends(run):
    first = """
        import atexit
        atexit.register(print, "handler")
        names = []
        class Noisy:
            def __init__(self, name): names.append(name)
            def __del__(self): print("dropped", names.pop(0))
        a, b = Noisy("a"), Noisy("b")
    """
    assert run(first, continues=True).text == ""
    assert run(first, "print('last')").text == "last\nhandler\ndropped a\ndropped b\n"


def test_a_librarys_own_generator_is_seeded_anew_in_each_run(run):
    source = "import email.generator, uuid, tempfile\nuuid.uuid4(), tempfile.mktemp()"
    assert len({run(source).value for _ in range(3)}) == 3
