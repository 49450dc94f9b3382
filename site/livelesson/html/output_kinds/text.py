"""Printed text, whose terminal codes the kernel has already obeyed."""

from html import escape

from livelesson.html.output_kinds.area import Area, preformatted
from livelesson.json_type import Json


class Transcript:
    """Text from all streams between two other outputs."""

    def __init__(self) -> None:
        #: A stream, and the HTML of what it wrote before another did.
        self.runs: list[tuple[str, list[str]]] = []

    def write(self, event: Json) -> None:
        if not self.runs or self.runs[-1][0] != event["stream"]:
            self.runs.append((event["stream"], []))
        text = escape(event["text"], quote=False)
        self.runs[-1][1].append(styled(text, event["style"]) if "style" in event else text)

    def __str__(self) -> str:
        runs = (
            preformatted(f'class="ll-text" data-stream="{stream}"', "".join(pieces))
            for stream, pieces in self.runs
        )
        return f'<div class="ll-transcript" translate="no">{"".join(runs)}</div>'


def styled(html: str, style: Json) -> str:
    colors = ";".join(f"--ll-{name}:{style[name]}" for name in ("color", "background") if name in style)
    effects = escape(style.get("effects", ""))
    return f'<span class="ll-styled" style="{escape(colors)}" data-effects="{effects}">{html}</span>'


def draw(event: Json, area: Area) -> None:
    transcript = area.blocks[-1] if area.blocks else None
    if not isinstance(transcript, Transcript):
        area.blocks.append(transcript := Transcript())
    transcript.write(event)
