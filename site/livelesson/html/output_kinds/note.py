"""A remark in the interface's own words."""

from livelesson.html.output_kinds.area import Area
from livelesson.json_type import Json


def draw(event: Json, area: Area) -> None:
    area.blocks.append(f'<p class="ll-note">{area.phrase_html(event["phrase"])}</p>')
