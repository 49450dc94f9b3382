"""A remark in the interface's own words."""

from ..json_type import Json
from .area import Area


def draw(event: Json, area: Area) -> None:
    area.blocks.append(f'<p class="ll-note">{area.phrase_html(event["phrase"])}</p>')
