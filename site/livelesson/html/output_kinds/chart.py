"""An empty figure, which holds a chart's place."""

from livelesson.html.output_kinds.area import Area
from livelesson.json_type import Json


def draw(event: Json, area: Area) -> None:
    area.blocks.append('<figure class="ll-chart"></figure>')
