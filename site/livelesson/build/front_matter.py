"""MkDocs shows front matter that it cannot read as ordinary text, which would lose a page's settings."""

import re

import yaml

_BLOCK = re.compile(r"\s*---[ \t]*\n(.*?\n)[ \t]*---", re.DOTALL)
_OUR_KEY = re.compile(r"^[ \t]*(?:id|packages|files)[ \t]*:", re.MULTILINE | re.IGNORECASE)


def unread_front_matter(source: str) -> tuple[int, str] | None:
    """For a page that came with no front matter: the line and cause, if its author meant it to have some."""
    block = _BLOCK.match(source)
    if not block or not _OUR_KEY.search(block[1]):
        return None
    first = source.count("\n", 0, block.start(1)) + 1
    try:
        if not isinstance(yaml.safe_load(block[1]), dict):
            return first, 'The front matter is not read. Put a space after each colon, as in "id: intro".'
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        return first + (mark.line if mark else 0), f"The front matter is not valid YAML: {error.problem}."
    except (yaml.YAMLError, ValueError) as error:  # A control character, or a date that does not exist.
        return first, f"The front matter is not valid YAML: {str(error).splitlines()[0]}."
    return (
        first - 1,
        'The front matter is not read. Its first "---" must be line 1, and neither may be indented.',
    )
