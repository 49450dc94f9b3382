"""The kernel's own modules that arrive with the library."""

from livelesson.packages.declared import SUPPLIED


def test_an_adapter_is_waited_for_and_a_failed_download_leaves_nothing_unadapted(run, host, either_way):
    host.restart()
    host.assets["library"] = None
    source = "import sys\ntry: import mmap\nexcept ImportError: pass\n'mmap' in sys.modules"
    assert run(source).value == "False"
    host.assets.clear()
    assert run("__import__('mmap').mmap.__base__.__name__").value == "'mmap'"


def test_runs_errors_checks_and_steps_need_no_library(run, host):
    host.restart()
    assert run("totl").explanation == "explain.name"
    assert run("x = 1", mode="check", check="expect('x', 1)").last("check")["passed"]
    assert run("x = [1]\nprint(x)", mode="trace").status == "done"
    assert host.fetched == []


def test_the_build_knows_each_supplied_module(pytestconfig):
    folder = pytestconfig.rootpath / "runtime/supplied"
    assert {
        path.relative_to(folder).parts[0].removesuffix(".py") for path in folder.rglob("*.py")
    } == SUPPLIED
