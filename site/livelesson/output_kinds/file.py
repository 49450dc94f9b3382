"""A file that the cell wrote."""

from ..json_type import Json
from .area import Area


def draw(event: Json, area: Area) -> None:
    """Its download button needs the page's script. The empty block still ends the text before it."""
    area.blocks.append("")
