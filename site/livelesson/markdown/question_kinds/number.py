"""A question that is answered by typing a number."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from html import escape
from math import isfinite

from livelesson.errors import LessonError
from livelesson.markdown.question_kinds.base import Fault, Options, Question, QuestionKind, Rendered

ANY_OTHER_NUMBER = "else"


class Number(QuestionKind):
    options = ("tolerance",)

    def read(self, question: Question, options: Options, file: str, line: int) -> None:
        question.tolerance = read_number(str(options.get("tolerance", "0")), file, line)
        if question.tolerance < 0:
            raise LessonError(file, line, "A tolerance cannot be negative.")
        for answer in question.answers:
            if answer.right or answer.text.lower() != ANY_OTHER_NUMBER:
                answer.number = read_number(answer.text, file, answer.line)

    def fault(self, question: Question, line: int) -> Fault | None:
        right = [answer for answer in question.answers if answer.right]
        for answer in question.answers:
            if not answer.right and answer.number is not None:
                for other in right:
                    if abs(answer.number - (other.number or 0)) <= question.tolerance:
                        return answer.line, f"{answer.text} is marked wrong, but would pass as {other.text}."
        return None

    def answers_html(self, question: Question, html: Rendered, text: Mapping[str, str]) -> str:
        foreseen = "".join(
            f'<div class="ll-option"{" data-right" if answer.right else ""}'
            f' data-number="{"" if answer.number is None else answer.number}">'
            f"{answer.feedback_html(html)}</div>"
            for answer in question.answers
        )
        return (
            f'<label class="ll-typed">{escape(text["question.your_answer"])} <input type="text"'
            ' maxlength="100" autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="go">'
            f"</label>{foreseen}"
        )


def read_number(written: str, file: str, line: int) -> float:
    plain = written.replace("−", "-").strip()
    above, slash, below = plain.removesuffix("%").partition("/")
    with suppress(ArithmeticError):
        number = float(Decimal(above) / Decimal(below if slash else 1) / (100 if plain.endswith("%") else 1))
        if isfinite(number):
            return number
    cause = f'"{written}" is not a number. Write it like 0.5, -3, 1/3, 1e-3 or 9%, with no comma or unit.'
    raise LessonError(file, line, cause)
