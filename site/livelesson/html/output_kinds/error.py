"""A traceback and its explanation."""

import re
from html import escape

from livelesson.html.output_kinds.area import Area, preformatted
from livelesson.json_type import Json

#: A line of code and the marks under it, which would part if they wrapped.
MARKED_CODE = re.compile(r"^.*\n[ |]*[~^]+$", re.MULTILINE)


def draw(event: Json, area: Area) -> None:
    line = f' data-line="{event["place"]["line"]}"' if event.get("place") else ""
    parts = ""
    if report := escape(event["traceback"] or event["message"], quote=False):
        report = MARKED_CODE.sub(r'<span class="ll-marked-code">\g<0></span>', report)
        parts += preformatted('class="ll-traceback" translate="no"', report)
    if event.get("explanation"):
        parts += f'<p class="ll-explanation">{area.phrase_html(event["explanation"])}</p>'
    area.blocks.append(f'<div class="ll-error" data-name="{escape(event["name"])}"{line}>{parts}</div>')
