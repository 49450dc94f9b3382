"""Lets `pytest.main()` run the tests in the cell, as well as those in files."""

from __future__ import annotations

import ast
import linecache
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ..patching import wrap


def adapt(module: ModuleType, environment: object) -> None:
    pytest: Any = module

    class Cell(pytest.Module):  # type: ignore[misc]
        """Stands for `__main__`, which has no file to import."""

        def _getobj(self) -> ModuleType:
            return sys.modules["__main__"]

    class CellTests:
        def __init__(self, is_named: bool) -> None:
            self.is_named = is_named

        @pytest.hookimpl(wrapper=True)  # type: ignore[untyped-decorator]
        def pytest_make_collect_report(self, collector: Any) -> Any:
            report = yield
            if isinstance(collector, pytest.Session):
                names_files = collector.config.args_source is pytest.Config.ArgsSource.ARGS
                cell = Cell.from_parent(
                    collector, path=Path(sys.modules["__main__"].__file__ or "").resolve()
                )
                if not names_files:
                    report.result = [cell] if self.is_named else [cell, *report.result]
                elif self.is_named:
                    report.result.insert(0, cell)
            return report

        def pytest_itemcollected(self, item: Any) -> None:
            if isinstance(item, pytest.Function) and item.getparent(Cell):
                explain_asserts(item.function)

    def main(original: Callable[..., int], args: Any = None, plugins: Sequence[object] | None = None) -> int:
        this_cell = sys.modules["__main__"].__file__
        if isinstance(args, list | tuple | None):
            given = list(sys.argv[1:] if args is None else args)
            # Its cache would be offered to the learner as downloads.
            args = [*(each for each in given if each != this_cell), "-o", "cache_dir=/tmp/pytest-cache"]
            plugins = [*(plugins or ()), CellTests(this_cell in given)]
        return original(args, plugins)

    wrap(module, "main", main)


def explain_asserts(function: Any) -> None:
    """Give a test the code that pytest would have, had it imported it: failed asserts then show values."""
    from _pytest.assertion.rewrite import rewrite_asserts

    old = function.__code__
    source = "".join(linecache.getlines(old.co_filename))
    tree = ast.parse(source)
    rewrite_asserts(tree, source.encode())
    whole = compile(tree, old.co_filename, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    for code in code_in(whole):
        if (code.co_qualname, code.co_firstlineno) == (old.co_qualname, old.co_firstlineno):
            # The rewritten code uses two modules, under names that start with @.
            for node in tree.body:
                if isinstance(node, ast.Import) and (name := node.names[0].asname or "").startswith("@"):
                    function.__globals__[name] = sys.modules[node.names[0].name]
            function.__code__ = code


def code_in(code: CodeType) -> Iterator[CodeType]:
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield each
            yield from code_in(each)
