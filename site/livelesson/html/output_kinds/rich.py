"""A table's or picture's repr, which holds its place."""

from html import escape

from livelesson.html.output_kinds.area import Area
from livelesson.html.output_kinds.value import value_html
from livelesson.json_type import Json


def draw(event: Json, area: Area) -> None:
    size = escape(";".join(f"--ll-{name}:{value}" for name, value in event.get("size", {}).items()))
    area.blocks.append(f'<div class="ll-rich" style="{size}">{value_html(event["text"])}</div>')
