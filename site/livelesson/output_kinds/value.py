"""The repr of a cell's last expression."""

from html import escape

from ..json_type import Json
from .area import Area, preformatted


def draw(event: Json, area: Area) -> None:
    area.blocks.append(value_html(event["text"]))


def value_html(text: str) -> str:
    return preformatted('class="ll-value" translate="no"', escape(text, quote=False))
