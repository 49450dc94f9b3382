"""What every kind of fence provides."""

import re

from livelesson.json_type import Json
from livelesson.markdown.lesson import Lesson
from livelesson.markdown.page import Page
from livelesson.markdown.placeholders import Placeholder
from livelesson.markdown.python_source import COMMENT_OR_STRING

Options = dict[str, str | bool]

_INDENTATION = re.compile(COMMENT_OR_STRING + r"| (?P<indentation>^[ \t]+)", re.VERBOSE | re.MULTILINE)


class FenceKind:
    """All that is particular to one kind of fence, such as `python run` or `question`.

    A fence is a header, which names its kind and gives options, and a body. The build calls these methods
    in the order in which they stand. The first three come while Markdown renders the page, and the rest
    in the finish step, where each is called for all of a page's fences before the next is.
    """

    #: The body is Python, and the header starts with that word. Otherwise the body is Markdown.
    is_python = True
    #: Those that the header may give, or None if the kind checks their names itself.
    options: tuple[str, ...] | None = None
    #: The options that take no value.
    flags: tuple[str, ...] = ()

    def options_fault(self, options: Options) -> str | None:
        """What is wrong with the options taken together."""
        return None

    def prepare(self, data: Json, page: Page | None) -> Json:
        """What to leave in the page for the finish step. Markdown listed under `parts` is rendered."""
        return data

    def shows_body(self, options: Options) -> bool:
        """Whether a search index, and a page that is not yet finished, may have the body."""
        return False

    def add(self, lesson: Lesson, placeholder: Placeholder) -> None:
        """Puts the fence in the lesson."""

    def link(self, lesson: Lesson, placeholder: Placeholder) -> None:
        """Joins it to another fence, which may stand later in the page."""

    def conclude(self, lesson: Lesson, placeholder: Placeholder) -> None:
        """Does what depends on every link."""


def python_code(placeholder: Placeholder) -> str:
    """Indentation becomes spaces, as the editor types it. Tabs in strings stay."""
    body: str = placeholder.data["body"].rstrip()
    if "\t" not in body or placeholder.data["options"].get("raises") == "TabError":
        return body
    return _INDENTATION.sub(lambda found: found[0].expandtabs(4) if found["indentation"] else found[0], body)
