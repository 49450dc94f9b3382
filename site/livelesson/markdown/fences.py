"""Finds the fences of cells, checks, solutions and questions in lines of Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from livelesson.markdown.fence_kinds import FENCE_KINDS
from livelesson.markdown.fence_options import Header, HeaderError, read_header

TAB_WIDTH = 4

_PREFIX = r"(?P<prefix>(?:[ \t>]|[-*+:][ \t]|\d{1,9}[.)][ \t])*+)"
_OPENING = re.compile(_PREFIX + r"(?P<marks>`{3,}+|~{3,}+)(?P<info>.*)")
_WRONG_MARKS = re.compile(_PREFIX + r"(?:``|~~|['´‘’]{3})(?:python|py) +run\b[^`~]*", re.IGNORECASE)
_CODE_SPAN_OR_COMMENT_MARK = re.compile(r"(?<!`)(`++).*?(?<!`)\1(?!`)|<!--|-->")


@dataclass(frozen=True)
class Fence:
    """Lines `start` up to `end` of those scanned. It has either a `header` or a `problem`."""

    start: int
    end: int
    #: What comes before the opening marks: indentation, quote marks, a list's bullet.
    prefix: str
    body: str = ""
    header: Header | None = None
    problem: str | None = None
    in_comment: bool = False


def scan(lines: Sequence[str]) -> list[Fence]:
    """Our fences in order. One that is shown inside a longer fence is not among them."""
    return list(_scan(lines))


def _scan(lines: Sequence[str]) -> Iterator[Fence]:
    last_comment_end = max((n for n, line in enumerate(lines) if "-->" in line), default=-1)
    in_comment = False
    number = 0
    while number < len(lines):
        line = lines[number]
        opening = _opening(line)
        if opening and (not in_comment or _is_ours(opening["info"])):
            fence, number = _read_fence(lines, number, opening, in_comment)
            if fence:
                yield fence
            continue
        if wrong := _WRONG_MARKS.fullmatch(line):
            problem = "A cell's fence is three backticks (```) or three tildes (~~~)."
            yield Fence(number, number + 1, wrong["prefix"], problem=problem, in_comment=in_comment)
        if "--" in line:
            for mark in _CODE_SPAN_OR_COMMENT_MARK.finditer(line):
                if mark[0] == "<!--" and number <= last_comment_end:
                    in_comment = True
                elif mark[0] == "-->":
                    in_comment = False
        number += 1


def _opening(line: str) -> re.Match[str] | None:
    opening = _OPENING.match(line)
    # With the same marks again on its line, it is inline code.
    return opening if opening and opening["marks"] not in opening["info"] else None


def _is_ours(info: str) -> bool:
    try:
        return read_header(info) is not None
    except HeaderError:
        return True


def _read_fence(
    lines: Sequence[str], start: int, opening: re.Match[str], in_comment: bool
) -> tuple[Fence | None, int]:
    """The fence that opens at `start`, unless it is a sound listing, and the line at which to go on."""
    prefix, marks, info = opening["prefix"], opening["marks"], opening["info"].strip()
    ours = _is_ours(info)
    body, closed = _read_body(lines, start + 1, prefix, marks, ours)
    end = start + 1 + len(body) + closed
    if not closed:
        swallows_a_cell = any(
            (inner := _opening(line)) and _is_ours(inner["info"]) for line in lines[start + 1 : end + 1]
        )
        if not ours and not swallows_a_cell:
            return None, end
        problem = (
            f"This fence is not closed. End it with {marks}, and indent all its lines as far as the first. "
            "To show one fence inside another, make the outer one longer."
        )
        resume = end if ours and not in_comment else start + 1
        return Fence(start, resume, prefix, problem=problem, in_comment=in_comment), resume
    if not ours:
        return None, end
    try:
        header = read_header(info)
        if header and not FENCE_KINDS[header.kind].is_python and scan(body):
            raise HeaderError(
                f"A {header.kind} cannot hold a cell. Put the cell before it, or show a plain listing."
            )
        return Fence(start, end, prefix, "\n".join(body), header, in_comment=in_comment), end
    except HeaderError as error:
        return Fence(start, end, prefix, problem=str(error), in_comment=in_comment), end


def _read_body(
    lines: Sequence[str], first: int, prefix: str, marks: str, ours: bool
) -> tuple[list[str], bool]:
    """The lines inside a fence, without their prefix, and whether a closing line follows them."""
    margin = re.sub(r"[^>]", " ", prefix.expandtabs(TAB_WIDTH))
    # A listing must close exactly as SuperFences, which renders it, expects.
    closing = re.compile(rf" {{0,3}}{marks}{marks[0]}*\s*" if ours else rf"{marks}[ \t]*")
    body: list[str] = []
    for number in range(first, len(lines)):
        line = _without_margin(lines[number], margin)
        if line is None:
            break
        if closing.fullmatch(line):
            return body, True
        inner = _opening(line)
        if inner and inner["marks"] == marks and not inner["prefix"] and (ours or _is_ours(inner["info"])):
            break
        body.append(line)
    return body, False


def _without_margin(line: str, margin: str) -> str | None:
    """None if the line lies outside the margin. Tabs past the margin stay tabs."""
    column = index = 0
    while column < len(margin) and index < len(line) and line[index] in " \t>":
        if line[index] == ">" and margin[column] != ">":
            return None
        column += TAB_WIDTH - column % TAB_WIDTH if line[index] == "\t" else 1
        index += 1
    if line[:index].count(">") < margin.count(">") or (column < len(margin) and line[index:].strip()):
        return None
    return " " * (column - len(margin)) + line[index:]
