"""A recorded run as HTML: its words, and room for its pictures. The page's script takes over from this.

Each kind of output event that a saved result can hold (runtime/protocol.ts) has a module here, and one
in runtime/page/output/kinds/.
"""

from collections.abc import Callable

from livelesson.html.output_kinds import chart, error, file, note, rich, tail, text, turtle, value
from livelesson.html.output_kinds.area import Area, Words
from livelesson.json_type import Json

KINDS: dict[str, Callable[[Json, Area], None]] = {
    "chart": chart.draw,
    "error": error.draw,
    "file": file.draw,
    "note": note.draw,
    "rich": rich.draw,
    "tail": tail.draw,
    "text": text.draw,
    "turtle": turtle.draw,
    "value": value.draw,
}


def output_html(events: list[Json], words: Words) -> str:
    area = Area(words, draw)
    for event in events:
        area.draw(event)
    return "".join(map(str, area.blocks))


def draw(event: Json, area: Area) -> None:
    if event["type"] not in KINDS:
        raise ValueError(f'"{event["type"]}" is not a kind of output. The kinds are {", ".join(KINDS)}.')
    KINDS[event["type"]](event, area)
