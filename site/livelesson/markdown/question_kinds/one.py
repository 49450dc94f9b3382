"""A question with one right answer among those listed."""

from collections.abc import Mapping

from livelesson.markdown.question_kinds.base import Fault, Question, Rendered
from livelesson.markdown.question_kinds.choice import Choice, option_html


class One(Choice):
    def fault(self, question: Question, line: int) -> Fault | None:
        right = [answer for answer in question.answers if answer.right]
        if len(right) > 1:
            return right[
                1
            ].line, 'A second answer is marked right. If that is meant, add the option "several".'
        return super().fault(question, line)

    def answers_html(self, question: Question, html: Rendered, text: Mapping[str, str]) -> str:
        return "".join(option_html(question, answer, html, "radio") for answer in question.answers)
