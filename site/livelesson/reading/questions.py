"""Reads a `question` fence."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from math import isfinite
from textwrap import dedent

from livelesson.errors import LessonError, suggestion

Options = Mapping[str, str | bool]

OPTIONS = {"id": str, "title": str, "tolerance": str, "several": bool, "number": bool}
ANSWER = re.compile(r" ?[-*+] *\[ *(?P<mark>[^\s\]]?) *\](?!\() *(?P<text>.*)")
ANY_OTHER_NUMBER = "else"


@dataclass
class Answer:
    text: str
    right: bool
    line: int
    lines_below: list[str] = field(default_factory=list)
    number: float | None = None

    @property
    def feedback(self) -> str:
        return dedent("\n".join(self.lines_below)).strip()


@dataclass
class Question:
    id: str
    title: str
    kind: str
    prompt: str
    answers: list[Answer]
    tolerance: float

    @property
    def parts(self) -> list[str]:
        """Each different piece of Markdown in it."""
        pieces = [self.prompt, *(piece for it in self.answers for piece in (it.text, it.feedback))]
        return list(dict.fromkeys(filter(None, pieces)))


def read_question(options: Options, body: str, file: str, line: int) -> Question:
    if cause := options_fault(options):
        raise LessonError(file, line, cause)
    kind = "number" if options.get("number") else "several" if options.get("several") else "one"
    prompt, answers = split_body(body, file, line)
    tolerance = read_number(str(options.get("tolerance", "0")), file, line)
    if tolerance < 0:
        raise LessonError(file, line, "A tolerance cannot be negative.")
    if kind == "number":
        for answer in answers:
            if answer.right or answer.text.lower() != ANY_OTHER_NUMBER:
                answer.number = read_number(answer.text, file, answer.line)
    question = Question(str(options["id"]), str(options.get("title", "")), kind, prompt, answers, tolerance)
    if fault := answers_fault(question, line):
        raise LessonError(file, *fault)
    return question


def options_fault(options: Options) -> str | None:
    for name, value in options.items():
        if name not in OPTIONS:
            return f'A question has no option "{name}".{suggestion(name, OPTIONS)}'
        if not isinstance(value, OPTIONS[name]):
            return f'Write the option as {name}="…".' if value is True else f'"{name}" takes no value.'
    if not options.get("id"):
        return 'A question needs an id, under which answers are saved: ```question id="slope"'
    if options.get("several") and options.get("number"):
        return 'A question is either "several" or "number", not both.'
    if "tolerance" in options and not options.get("number"):
        return '"tolerance" belongs to a question that also has the option "number".'
    return None


def split_body(body: str, file: str, opening_line: int) -> tuple[str, list[Answer]]:
    prompt: list[str] = []
    answers: list[Answer] = []
    for line, written in enumerate(re.split(r"\r?\n", dedent(body.expandtabs(4))), opening_line + 1):
        if found := ANSWER.fullmatch(written):
            if found["mark"] not in ("", "x", "X"):
                raise LessonError(file, line, f"Mark an answer [x] or [ ], not [{found['mark']}].")
            answers.append(Answer(found["text"].strip(), bool(found["mark"]), line))
        elif not answers:
            prompt.append(written)
        elif written[:1].strip():
            cause = 'Only answers can follow the first one. Start this line with "- [ ]", or indent it.'
            raise LessonError(file, line, cause)
        elif ANSWER.fullmatch(written.strip()):
            raise LessonError(file, line, "This answer is indented, which would make it feedback.")
        else:
            answers[-1].lines_below.append(written)
    return "\n".join(prompt).strip("\n"), answers


def read_number(written: str, file: str, line: int) -> float:
    plain = written.replace("−", "-").strip()
    above, slash, below = plain.removesuffix("%").partition("/")
    with suppress(ArithmeticError):
        number = float(Decimal(above) / Decimal(below if slash else 1) / (100 if plain.endswith("%") else 1))
        if isfinite(number):
            return number
    cause = f'"{written}" is not a number. Write it like 0.5, -3, 1/3, 1e-3 or 9%, with no comma or unit.'
    raise LessonError(file, line, cause)


def answers_fault(question: Question, line: int) -> tuple[int, str] | None:
    right = [answer for answer in question.answers if answer.right]
    if not question.prompt.strip():
        return line, "The question itself is missing. Write it above the answers."
    if not right:
        return line, 'This question has no right answer. Write one as "- [x] the answer".'
    if question.kind == "one" and len(right) > 1:
        return right[1].line, 'A second answer is marked right. If that is meant, add the option "several".'
    if question.kind != "number" and len(question.answers) < 2:
        return line, 'A choice needs two answers or more. For a typed number, add the option "number".'
    seen = set()
    for answer in question.answers:
        if not answer.text:
            return answer.line, "This answer is empty."
        if answer.text in seen:
            return answer.line, f'The answer "{answer.text}" appears twice.'
        seen.add(answer.text)
        if not answer.right and answer.number is not None:
            for other in right:
                if abs(answer.number - (other.number or 0)) <= question.tolerance:
                    return answer.line, f"{answer.text} is marked wrong, but would pass as {other.text}."
    return None
