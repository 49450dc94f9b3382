"""Turns an exception that ended a check into feedback."""

import ast
import builtins
from typing import Any

from ..errors.report import entries_of
from ..execution.outcome import Outcome
from ..output.safe_repr import safe_error_repr
from .advice import Feedback, detail, givens, is_absent, mismatch, missing, say, shown, unfinished
from .comparing import first_difference
from .watching import Watched, names_in


def last_line(error: BaseException, filename: str) -> int | None:
    lines = [each.tb_lineno for each in entries_of(error) if each.tb_frame.f_code.co_filename == filename]
    if isinstance(error, SyntaxError) and error.filename == filename:
        return error.lineno
    return lines[-1] if lines else None


def cell_failure(error: BaseException, outcome: Outcome) -> Feedback:
    line = last_line(error, outcome.filename)
    name = type(error).__name__
    feedback: Feedback = [say("cell_failed_at", error=name, line=line) if line else say("cell_failed")]
    if "ellipsis" in safe_error_repr(error):
        feedback += [say("blank", name=name) for name, value in outcome.variables.items() if value is ...][:1]
    return feedback


def raised(case: str, error: BaseException, outcome: Outcome) -> Feedback:
    if isinstance(error, EOFError):
        return [say("asked", case=case)]
    if line := last_line(error, outcome.filename):
        return [say("raised_at", case=case, error=safe_error_repr(error), line=line)]
    return [say("raised", case=case, error=safe_error_repr(error))]


def explain(error: BaseException, code: Watched, outcome: Outcome) -> Feedback | None:
    """None if nothing points to the learner's code as the cause."""
    entries = entries_of(error)
    ours = [each for each in entries if each.tb_frame.f_code.co_filename == code.filename]
    if not ours:
        return None
    entry = ours[-1]
    names = {**entry.tb_frame.f_globals, **entry.tb_frame.f_locals}
    statement, call = code.innermost(ast.stmt, entry) or code.tree, code.innermost(ast.Call, entry)
    in_learners_code = any(each.tb_frame.f_globals is outcome.variables for each in entries)
    if not in_learners_code:
        if isinstance(error, AssertionError):
            own = statement if entry is entries[-1] else None
            return failed_assertion(error, own, code, names, outcome)
        if isinstance(error, NameError) and error.name and not isinstance(error, UnboundLocalError):
            return missing(error.name, outcome)
        absent = any(word in safe_error_repr(error) for word in ("NoneType", "ellipsis"))
        # Not every error names the value that caused it: NumPy's do not.
        absent |= any(outcome.variables.get(name) is ... for name in names_in(statement))
        if absent and (cause := unfinished(statement, code, outcome) or unfinished(code.tree, code, outcome)):
            return cause
    callee = names_in(call.func)[:1] if call else []
    if in_learners_code or any(name in outcome.variables and name not in names for name in callee):
        return raised(code.quote(call or statement), error, outcome) + givens(call or statement, names)
    return None


def failed_assertion(
    error: AssertionError, statement: ast.AST | None, code: Watched, names: dict[str, Any], outcome: Outcome
) -> Feedback:
    message: Feedback = [str(error).strip()] if str(error).strip() else []
    if not isinstance(statement, ast.Assert):
        return message or [say("assertion")]
    test = statement.test
    if not (
        isinstance(test, ast.Compare) and len(test.ops) == 1 and isinstance(test.ops[0], ast.Eq | ast.Is)
    ):
        return message or untrue(test, code, names, outcome)
    case, other = test.left, test.comparators[0]
    if not is_learners(case, names, outcome) and is_learners(other, names, outcome):
        case, other = other, case
    actual, expected = code.value(case), code.value(other)
    cause = unfinished(case, code, outcome) if is_absent(actual) else []
    if message:
        return message + cause
    difference = first_difference(actual, expected, 0)
    cause = cause or (detail(difference, expected) if difference else [])
    return [mismatch(code.quote(case), actual, expected), *givens(case, names), *cause]


def is_learners(node: ast.expr, names: dict[str, Any], outcome: Outcome) -> bool:
    return any(name == "learner" or name in outcome.variables.keys() - names for name in names_in(node))


def untrue(test: ast.expr, code: Watched, names: dict[str, Any], outcome: Outcome) -> Feedback:
    """Quotes the test, with what the learner's functions and variables in it came to."""
    results = [
        say("where", name=code.quote(call), value=shown(code.value(call)))
        for call in ast.walk(test)
        if isinstance(call, ast.Call) and code.has_value(call) and ast.unparse(call.func) in outcome.variables
    ]
    variables = {name: value for name, value in outcome.variables.items() if not hasattr(builtins, name)}
    return [say("untrue", case=code.quote(test)), *results, *givens(test, variables | names)]
