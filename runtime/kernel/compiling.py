"""Turns a cell's text into code that tracebacks and `inspect` can quote."""

import ast
import linecache
from ast import PyCF_ALLOW_TOP_LEVEL_AWAIT, PyCF_ONLY_AST, copy_location
from types import CodeType

from .compat import maxsize
from .host import Json

VALUE = "__value__"


def name_files(cells: list[Json]) -> list[str]:
    """A different file name for each cell, from its label. With no slash, its folder is the working one."""
    names: list[str] = []
    for cell in cells:
        label = cell["label"].encode(errors="replace").decode().replace("/", "∕")
        names.append(f"<{label} ({len(names) + 1})>" if f"<{label}>" in names else f"<{label}>")
    return names


def compile_cell(source: str, filename: str) -> CodeType:
    """The code stores the value of a last expression as VALUE, unless a semicolon follows it."""
    source = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    lines = [f"{line}\n" for line in source.removesuffix("\n").split("\n")]
    linecache.cache[filename] = (len(source), None, lines, filename)
    try:
        tree = compile(
            source, filename, "exec", PyCF_ONLY_AST | PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True
        )
        assert isinstance(tree, ast.Module)
        if "maxsize" in source:
            maxsize.rewrite_calls(tree)
        last = tree.body[-1] if tree.body else None
        if isinstance(last, ast.Expr) and not is_silenced(last, lines):
            target = copy_location(ast.Name(VALUE, ast.Store()), last)
            tree.body[-1] = copy_location(ast.Assign([target], last.value), last)
        code: CodeType = compile(tree, filename, "exec", PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        # For errors found after parsing, Python looks for the line on disk.
        if error.text is None and 0 < (error.lineno or 0) <= len(lines):
            error.text = lines[(error.lineno or 0) - 1]
        raise
    return code


def is_silenced(last: ast.Expr, lines: list[str]) -> bool:
    rest = lines[(last.end_lineno or 1) - 1].encode()[last.end_col_offset :]
    return rest.lstrip().startswith(b";")
