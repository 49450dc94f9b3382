"""The kinds of question. runtime/page/learning/question.ts marks the answers."""

from .base import QuestionKind
from .number import Number
from .one import One
from .several import Several

#: By the option that asks for each. With none of them, a question is of the default kind.
QUESTION_KINDS: dict[str, QuestionKind] = {"one": One(), "several": Several(), "number": Number()}
DEFAULT_KIND = "one"
