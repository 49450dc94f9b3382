"""A file that the cell wrote."""

from livelesson.html.output_kinds.area import Area
from livelesson.json_type import Json


def draw(event: Json, area: Area) -> None:
    """Its download button needs the page's script. The empty block still ends the text before it."""
    area.blocks.append("")
