"""A question whose right answers must all be ticked."""

from collections.abc import Mapping
from html import escape

from livelesson.markdown.question_kinds.base import Question, Rendered
from livelesson.markdown.question_kinds.choice import Choice, option_html


class Several(Choice):
    def answers_html(self, question: Question, html: Rendered, text: Mapping[str, str]) -> str:
        pieces = [f'<div class="ll-instruction">{escape(text["question.tick_all"])}</div>']
        for answer in question.answers:
            # The one verdict does not say which ticks were right, and colour alone must not.
            word = escape(text["question.right" if answer.right else "question.wrong"])
            mark = f'<b class="ll-option-mark" hidden data-search-exclude>{word}</b>'
            pieces.append(option_html(question, answer, html, "checkbox", mark))
        return "".join(pieces)
