"""Splits Markdown into paragraphs, in a form that rewrapping or indenting the text does not change."""

import re
import unicodedata
from collections.abc import Iterable

_BREAK = re.compile(r"\n\n+|^(#.*)$", re.MULTILINE)


def paragraphs(lines: Iterable[str]) -> list[str]:
    """A heading is a paragraph of its own."""
    text = unicodedata.normalize("NFC", "\n".join(line.lstrip(" \t>") for line in lines))
    return [" ".join(piece.split()) for piece in _BREAK.split(text) if piece and piece.strip()]
