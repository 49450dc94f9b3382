"""The repr of a cell's last expression."""

from html import escape

from livelesson.html.output_kinds.area import Area, preformatted
from livelesson.json_type import Json


def draw(event: Json, area: Area) -> None:
    area.blocks.append(value_html(event["text"]))


def value_html(text: str) -> str:
    return preformatted('class="ll-value" translate="no"', escape(text, quote=False))
