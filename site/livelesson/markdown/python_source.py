"""Reading and writing Python source, without running it."""

import ast
import warnings

#: For a verbose pattern that must step over comments and strings. An unclosed triple quote runs to the end.
COMMENT_OR_STRING = r"""\#.* | (?P<quote>'{3}|"{3})(?s:\\.|[^\\])*?(?:(?P=quote)|\Z)
    | '(?:\\(?s:.)|[^\\'\n])*' | "(?:\\(?s:.)|[^\\"\n])*" """


def parse(source: str | bytes) -> ast.Module | SyntaxError:
    """As this Python reads it, which may be older than the page's."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))


def string_literal(lines: str) -> str:
    """A literal that shows the text as it is, if one can. The text must end in a newline."""
    quotes = next((quotes for quotes in ('"""', "'''") if quotes not in lines), None)
    return f"r{quotes}{lines}{quotes}" if quotes else repr(lines)
