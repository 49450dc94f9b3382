"""A cell as HTML that reads well before the page's script arrives, or without it."""

import json
import re
from collections.abc import Iterator, Mapping
from html import escape
from itertools import groupby
from typing import Any

from .controls import controls_html
from .drafts import Json
from .highlight import highlighted
from .phrases import in_words

TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00\x07\x08\x1b]")


def cell_html(spec: Mapping[str, Any], text: Mapping[str, str]) -> str:
    """The whole `<run-python>` element for a CellSpec (runtime/page/site.ts)."""
    # Between single quotes, JSON's many double quotes need no escaping.
    data = escape(json.dumps(spec, ensure_ascii=False, separators=(",", ":")), quote=False)
    attributes = "data-cell='{}' data-state=\"idle\"".format(data.replace("'", "&#39;"))
    if spec.get("id"):
        attributes = f'id="{escape(spec["id"])}" {attributes}'
    if spec.get("hidden"):
        return f"<run-python {attributes} hidden></run-python>"
    title = escape(spec.get("title") or text["cell.untitled"])
    events = spec.get("built") or []
    # An exercise does not greet the learner with its starter's traceback.
    if spec.get("predict") or ("check" in spec and any(event["type"] == "error" for event in events)):
        attributes, events = f"{attributes} data-withheld", []
    built = "".join(output_html(events, text))
    caption = text["output.predict"] if spec.get("predict") else text["output.built"] if built else ""
    solution = (
        f'<template class="ll-solution" data-search-exclude>{listing(spec["solution"])}</template>'
        if "solution" in spec
        else ""
    )
    return (
        f"<run-python {attributes}>"
        f'<div class="ll-header" data-search-exclude><span class="ll-title">{title}</span></div>'
        f'<div class="ll-editor">{listing(spec["source"])}</div>'
        '<div class="ll-toolbar"></div>'
        f'<div class="ll-panel"></div>{controls_html(spec["source"])}'
        f'<div class="ll-caption" data-search-exclude>{escape(caption)}</div>'
        f'<div class="ll-output" data-origin="built" data-search-exclude>{built}</div>'
        f"{solution}</run-python>"
    )


def listing(source: str) -> str:
    lines = source.count("\n") + 1
    return f'<pre class="ll-code" translate="no" style="--ll-lines:{lines}">{highlighted(source)}</pre>'


def output_html(events: list[Json], text: Mapping[str, str]) -> Iterator[str]:
    """The words of a recorded run, and room for its charts. The page's renderer takes over from this."""
    for printed, run in groupby(flattened(events), key=lambda event: event["type"] == "text"):
        if printed:
            yield f'<div class="ll-transcript">{"".join(transcript_html(run))}</div>'
        else:
            yield from (event_html(event, text) for event in run)


def transcript_html(events: Iterator[Json]) -> Iterator[str]:
    for stream, run in groupby(events, key=lambda event: event["stream"]):
        lines = TERMINAL_CODE.sub("", "".join(event["text"] for event in run)).split("\n")
        shown = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
        yield preformatted(f'class="ll-text" data-stream="{stream}"', shown)


def flattened(events: list[Json]) -> Iterator[Json]:
    tails = [event for event in events if event["type"] == "tail"]
    for event in events:
        if event["type"] != "tail":
            yield event
        elif event is tails[-1]:
            counts = {what: f"{count:,}" for what, count in event["omitted"].items()}
            yield {"type": "note", "phrase": {"key": "output.omitted", "values": counts}}
            yield from event["events"]


def event_html(event: Json, text: Mapping[str, str]) -> str:
    match event["type"]:
        case "value":
            return preformatted('class="ll-value"', event["text"])
        case "rich":
            room = escape(";".join(f"--ll-{name}:{size}" for name, size in event.get("room", {}).items()))
            return f'<div class="ll-rich" style="{room}">{event_html(event | {"type": "value"}, text)}</div>'
        case "chart":
            return '<figure class="ll-chart"></figure>'
        case "note":
            return f'<p class="ll-note">{phrase_html(event["phrase"], text)}</p>'
        case "error":
            line = f' data-line="{event["place"]["line"]}"' if event.get("place") else ""
            parts = preformatted('class="ll-traceback"', event["traceback"] or event["message"])
            if event.get("explanation"):
                parts += f'<p class="ll-explanation">{phrase_html(event["explanation"], text)}</p>'
            return f'<div class="ll-error" data-name="{escape(event["name"])}"{line}>{parts}</div>'
    return ""


def preformatted(attributes: str, content: str) -> str:
    # HTML drops a newline that comes straight after <pre>.
    guard = "\n" if content.startswith("\n") else ""
    return f"<pre {attributes}>{guard}{escape(content, quote=False)}</pre>"


def phrase_html(phrase: Json, text: Mapping[str, str]) -> str:
    return escape(in_words(phrase, text))
