"""Printed text, which the kernel has already made plain."""

from html import escape

from livelesson.html.output_kinds.area import Area, preformatted
from livelesson.json_type import Json


class Transcript:
    """Text from all streams between two other outputs."""

    def __init__(self) -> None:
        #: A stream, and the lines that it wrote before another did.
        self.runs: list[tuple[str, list[str]]] = []

    def write(self, event: Json) -> None:
        if not self.runs or self.runs[-1][0] != event["stream"]:
            self.runs.append((event["stream"], [""]))
        lines = self.runs[-1][1]
        start = "" if event.get("replace") else lines[-1]
        lines[-1:] = (start + event["text"]).split("\n")

    def __str__(self) -> str:
        runs = (
            preformatted(f'class="ll-text" data-stream="{stream}"', escape("\n".join(lines), quote=False))
            for stream, lines in self.runs
        )
        return f'<div class="ll-transcript" translate="no">{"".join(runs)}</div>'


def draw(event: Json, area: Area) -> None:
    transcript = area.blocks[-1] if area.blocks else None
    if not isinstance(transcript, Transcript):
        area.blocks.append(transcript := Transcript())
    transcript.write(event)
