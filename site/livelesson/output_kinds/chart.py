"""An empty figure, which holds a chart's place."""

from ..json_type import Json
from .area import Area


def draw(event: Json, area: Area) -> None:
    area.blocks.append('<figure class="ll-chart"></figure>')
