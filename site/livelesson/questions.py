"""A question's HTML, which the page's script brings to life."""

import re
from collections.abc import Mapping
from html import escape

from .reading.questions import Answer, Question

#: The HTML of each of a question's `parts`.
Rendered = Mapping[str, str]


def question_html(question: Question, html: Rendered, text: Mapping[str, str]) -> str:
    name = escape(question.id)
    title = escape(question.title or text["question.untitled"])
    if question.kind == "number":
        answers = number_html(question, html, text)
    else:
        answers = "".join(choice_html(question, answer, html, text) for answer in question.answers)
    if question.kind == "several":
        answers = f'<div class="ll-instruction">{escape(text["question.tick_all"])}</div>{answers}'
    key = "".join(html[it.text] + html.get(it.feedback, "") for it in question.answers if it.right)
    return (
        f'<pencil-question id="{name}" data-kind="{question.kind}" data-tolerance="{question.tolerance}"'
        f' data-title="{escape(question.title or question.id)}"'
        f' data-prompt="{escape(" ".join(question.prompt.split()))}">'
        f'<div class="ll-question-title">{title}</div>'
        f'<div class="ll-question-prompt" id="{name}--prompt">{html[question.prompt]}</div>'
        f'<div class="ll-options" role="group" aria-labelledby="{name}--prompt" aria-live="polite">'
        f"{answers}</div>"
        '<div class="ll-question-actions" data-search-exclude>'
        f'<button type="button" class="ll-button ll-primary">{escape(text["question.check"])}</button>'
        '<div class="ll-question-verdict" role="status"></div></div>'
        f"<noscript data-search-exclude><details><summary>{escape(text['question.key'])}</summary>"
        f"{key}</details></noscript></pencil-question>"
    )


def choice_html(question: Question, answer: Answer, html: Rendered, text: Mapping[str, str]) -> str:
    # The answer's own words are its value, so that a saved answer survives reordering.
    kind = "checkbox" if question.kind == "several" else "radio"
    label = re.sub(r"\A\s*<p>(.*)</p>\s*\Z", r"\1", html[answer.text], flags=re.DOTALL)
    # With several ticks, the one verdict does not say which were right, and colour alone must not.
    word = escape(text["question.right" if answer.right else "question.wrong"])
    mark = f'<b class="ll-option-mark" hidden data-search-exclude>{word}</b>' if kind == "checkbox" else ""
    return (
        f'<div class="ll-option"{" data-right" if answer.right else ""}><label>'
        f'<input type="{kind}" name="{escape(question.id)}" value="{escape(answer.text)}" autocomplete="off">'
        f"<span>{label}</span>{mark}</label>{feedback_html(answer, html)}</div>"
    )


def number_html(question: Question, html: Rendered, text: Mapping[str, str]) -> str:
    foreseen = "".join(
        f'<div class="ll-option"{" data-right" if answer.right else ""}'
        f' data-number="{"" if answer.number is None else answer.number}">'
        f"{feedback_html(answer, html)}</div>"
        for answer in question.answers
    )
    return (
        f'<label class="ll-typed">{escape(text["question.your_answer"])} <input type="text" maxlength="100"'
        f' autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="go"></label>{foreseen}'
    )


def feedback_html(answer: Answer, html: Rendered) -> str:
    if not answer.feedback:
        return ""
    return f'<div class="ll-feedback" hidden data-search-exclude>{html[answer.feedback]}</div>'
