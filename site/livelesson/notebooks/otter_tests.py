"""Writes Otter-Grader's tests as a check. They are doctests, or functions of the learner's variables."""

import ast
import doctest
import re
from contextlib import suppress
from pathlib import Path
from textwrap import indent

from livelesson.json_type import Json
from livelesson.markdown.python_source import parse
from livelesson.notebooks.notebook import NotebookCell

_CONFIG = re.compile(
    r"(?s)[^\n]*# BEGIN TEST CONFIG(.*?)# END TEST CONFIG[^\n]*\n?|(?i:#+ *(hidden|test)\b[^\n]*\n)"
)


def written_test(cell: NotebookCell) -> str:
    """An instructor's test cell, which must give its saved output."""
    config = _CONFIG.match(cell.source)
    source = cell.source[config.end() :] if config else cell.source
    hints = re.findall(r"(?m)^failure_message: *(.*)", config[1] or "") if config else []
    tree = parse(source)
    if isinstance(tree, SyntaxError) or not tree.body:
        return source
    if len(tree.body) == 1 and isinstance(tree.body[0], ast.FunctionDef):
        return _called(tree.body[0])
    *first, last = tree.body
    wanted = "".join(output.get("text/plain", "") for output in cell.outputs)
    if not wanted and not cell.was_run and isinstance(last, ast.Expr) and _is_condition(last.value):
        wanted = "True"
    hint = "".join(hints[:1]).strip("\"' ")
    return "\n".join([*map(ast.unparse, first), _example(ast.unparse(last), wanted, hint, cell.has_printed)])


def released_test(name: str, metadata: Json, home: Path) -> str:
    """Empty if the tests cannot be found or read."""
    with suppress(OSError, ValueError, SyntaxError, LookupError, TypeError, AttributeError):
        test = metadata.get("otter", {}).get("tests", {}).get(name)
        test = test or (home / "tests" / f"{name}.py").read_text("utf-8-sig")
        return _from_file(test) if isinstance(test, str) else _from_suites(test)
    return ""


def _from_file(source: str) -> str:
    parts = []
    for statement in ast.parse(source).body:
        match statement:
            case ast.Assign(targets=[ast.Name(id="test")], value=ast.Dict() as suites):
                return _from_suites(ast.literal_eval(suites))
            case ast.Assign(targets=[ast.Name(id="OK_FORMAT" | "name" | "points" | "all_or_nothing")]):
                pass
            case ast.ImportFrom(module=str(module)) if module.startswith("otter"):
                pass
            case ast.FunctionDef(decorator_list=[first]) if "test_case" in ast.unparse(first):
                statement.decorator_list = []
                parts.append(_called(statement))
            case _:
                parts.append(ast.unparse(statement))
    return "\n\n".join(parts)


def _called(function: ast.FunctionDef) -> str:
    names = [it.arg if it.arg != "env" else "learner.variables" for it in function.args.args]
    return f"{ast.unparse(function)}\n\n{function.name}({', '.join(names)})"


def _from_suites(test: Json) -> str:
    lines = []
    for case in (case for suite in test["suites"] for case in suite["cases"]):
        for example in doctest.DocTestParser().get_examples(case["code"]):
            if example.exc_msg:
                error = example.exc_msg.partition(":")[0].strip()
                failure = f"`{' '.join(example.source.split())}` should raise {error}."
                lines.append(
                    f"try:\n{indent(example.source, '    ')}except {error}:\n    pass\n"
                    f"else:\n    raise AssertionError({failure!r})"
                )
            else:
                prints = example.source.startswith("print(")
                lines.append(
                    _example(example.source, example.want, case.get("failure_message") or "", prints)
                )
    return "\n".join(lines)


def _example(source: str, wanted: str, hint: str, prints: bool) -> str:
    """Code that holds one statement to what a doctest wants it to show."""
    tree, wanted = parse(source), wanted.strip()
    if not wanted or isinstance(tree, SyntaxError) or not tree.body:
        return source.rstrip()
    case, more = ast.unparse(tree), f", hint={hint!r}" if hint else ""
    statement = tree.body[-1]
    wanted = re.sub(r"^np\.(?:(True|False)_|\w+\d\((.*)\))$", r"\1\2", wanted)
    if isinstance(statement, ast.Expr) and not prints:
        if wanted == "True" and _is_condition(statement.value):
            return f"assert {case}, {hint!r}" if hint else f"assert {case}"
        with suppress(ValueError, SyntaxError, TypeError):
            return f"expect({case!r}, {ast.literal_eval(wanted)!r}{more})"
    showing = f"if (shown := ({case})) is not None:\n    print(repr(shown))"
    message = f"`{case}` should show `{wanted}`. {hint}".strip()
    return (
        "import contextlib, io\nwith contextlib.redirect_stdout(io.StringIO()) as printed:\n"
        f"{indent(showing if isinstance(statement, ast.Expr) else case, '    ')}\n"
        f"assert printed.getvalue().strip() == {wanted!r}, {message!r}"
    )


def _is_condition(value: ast.expr) -> bool:
    """Whether it can only be true or false. A blank `...` is true as well, so `assert x` would pass it."""
    called = ast.unparse(value.func).rpartition(".")[2] if isinstance(value, ast.Call) else ""
    return isinstance(value, ast.Compare) or called in ("isinstance", "isclose", "allclose", "all", "any")
