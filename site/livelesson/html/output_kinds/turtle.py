"""An empty box, which holds a turtle drawing's place."""

from dataclasses import dataclass

from livelesson.html.output_kinds.area import Area
from livelesson.json_type import Json


@dataclass
class Box:
    width: float = 1
    height: float = 1

    def __str__(self) -> str:
        room = f"--ll-width:{self.width:g};--ll-ratio:{self.width / self.height:g}"
        return f'<div class="ll-turtle" style="{room}"></div>'


def draw(event: Json, area: Area) -> None:
    """A cell has one drawing. Its first event places it, and the others may resize it."""
    if event.get("first"):
        area.blocks.append(Box())
    for block in area.blocks:
        if isinstance(block, Box):
            block.width, block.height = event["size"]
