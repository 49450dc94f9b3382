"""Puts a Phrase of runtime/protocol.ts into words."""

import re
from collections.abc import Mapping

from livelesson.json_type import Json

PLACEHOLDER = re.compile(r"\{(\w+)\}")


def in_words(phrase: Json | str, text: Mapping[str, str]) -> str:
    """`text` is a table of interface text. A string is already in words."""
    if isinstance(phrase, str):
        return phrase
    values = phrase.get("values") or {}
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text[phrase["key"]])
