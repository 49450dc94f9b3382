"""Turns a cell's text into code that tracebacks and `inspect` can quote."""

import __future__

import ast
import linecache
from ast import PyCF_ALLOW_TOP_LEVEL_AWAIT, PyCF_ONLY_AST, copy_location
from types import CodeType

from ..compat import maxsize

VALUE = "__value__"
FUTURES = __future__.annotations.compiler_flag | __future__.barry_as_FLUFL.compiler_flag


class Compiler:
    """Compiles the cells of one script. A `__future__` import in one holds for those after it."""

    def __init__(self) -> None:
        self.flags = PyCF_ALLOW_TOP_LEVEL_AWAIT
        self.sources: dict[str, str] = {}

    def add_file(self, label: str, source: str) -> str:
        """Returns a file name that no other cell has. With no slash, its folder is the working one."""
        label = label.encode(errors="replace").decode().replace("/", "∕")
        filename = f"<{label} ({len(self.sources) + 1})>" if f"<{label}>" in self.sources else f"<{label}>"
        self.sources[filename] = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        return filename

    def compile(self, filename: str) -> CodeType:
        """The code stores the value of a last expression as VALUE, unless a semicolon follows it."""
        source = self.sources[filename]
        lines = [f"{line}\n" for line in source.removesuffix("\n").split("\n")]
        linecache.cache[filename] = (len(source), None, lines, filename)
        try:
            tree = compile(source, filename, "exec", PyCF_ONLY_AST | self.flags, dont_inherit=True)
            assert isinstance(tree, ast.Module)
            if "maxsize" in source:
                maxsize.rewrite_calls(tree)
            last = tree.body[-1] if tree.body else None
            if isinstance(last, ast.Expr) and not is_silenced(last, lines):
                target = copy_location(ast.Name(VALUE, ast.Store()), last)
                tree.body[-1] = copy_location(ast.Assign([target], last.value), last)
            code: CodeType = compile(tree, filename, "exec", self.flags, dont_inherit=True)
        except SyntaxError as error:
            # For errors found after parsing, Python looks for the line on disk.
            if error.text is None and 0 < (error.lineno or 0) <= len(lines):
                error.text = lines[(error.lineno or 0) - 1]
            raise
        self.flags |= code.co_flags & FUTURES
        return code


def is_silenced(last: ast.Expr, lines: list[str]) -> bool:
    rest = lines[(last.end_lineno or 1) - 1].encode()[last.end_col_offset :]
    return rest.lstrip().startswith(b";")
