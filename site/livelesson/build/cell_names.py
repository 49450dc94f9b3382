"""Names the cells of a page, so that a learner's draft finds its cell after the page is republished.

An `id` is a name, and so is a cell's original code while no other cell starts with it. Twins, which are
cells with the same original code, are told apart by their context: the last few paragraphs above each.
Position alone never counts, since it changes when the author adds a question. The other half of this
is runtime/page/storage/saved-work/matching.ts.
"""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256

from livelesson.json_type import Json

#: Enough for a heading, a question, a hint and "Your answer:". Drafts carry it, also in an LMS's 4 kB.
CONTEXT_PARAGRAPHS = 4

_HEADING = re.compile(r"#+")
_CAPTION = re.compile(r"#|!!!|\?\?\?|===|///")
_NUMBERING = re.compile(r"^[\W_]*(?:[^\W\d]+ ?)?\d+(?:\.\d+)*[a-z]?(?=[.:)*]|$)")


def name_cells(specs: Sequence[Json], paragraphs_above: Sequence[list[str]]) -> None:
    """Adds `key`, `context` and `draftName` to each CellSpec of runtime/page/core/site.ts."""
    text: list[str] = []
    places: list[int] = []
    by_source: dict[str, list[int]] = defaultdict(list)
    for index, (spec, above) in enumerate(zip(specs, paragraphs_above, strict=True)):
        text += [*above, *([f"=== {spec['title']}"] if "title" in spec else [])]
        places.append(len(text))
        text.append(f"```{spec['source']}")
        by_source[spec["source"]].append(index)
    for indexes in by_source.values():
        _name_twins([specs[index] for index in indexes], [places[index] for index in indexes], text)


def _name_twins(twins: list[Json], places: list[int], text: list[str]) -> None:
    contexts: list[str] = []
    for after, place in zip([-1, *places], places, strict=False):
        own = _context(text[max(after + 1, place - CONTEXT_PARAGRAPHS) : place])
        # With nothing between them, two cells answer one question.
        contexts.append(contexts[-1] if contexts and not own else own)
    for spec, context in zip(twins, contexts, strict=True):
        if context and sum(context.endswith(it) or it.endswith(context) for it in contexts) == 1:
            spec["context"] = context
        spec["key"] = spec.get("id")

    # No id can start with "~", so a made name is never an author's.
    stem = f"~{sha256(twins[0]['source'].encode()).hexdigest()[:10]}"
    unnamed = [spec for spec in twins if "id" not in spec]
    # Where no text tells twins apart, a place holds only while the page down to the last is unchanged.
    layout = _hash("\n".join(text[: places[-1]]), 6) if len(unnamed) > 1 else ""
    for number, spec in enumerate(unnamed, 1):
        spec["key"] = stem if number == 1 else f"{stem}-{number}"
        if layout:
            spec["draftName"] = f"{stem}.{spec.get('context', f'{layout}.{number}')}"


def _context(paragraphs: list[str]) -> str:
    """Four characters for each paragraph from the last heading on. The page's title is no question."""
    hashes = ""
    for paragraph in paragraphs:
        if heading := _HEADING.match(paragraph):
            hashes = ""
            if heading[0] == "#":
                continue
        # Questions are renumbered when one is added, so a number tells nothing.
        words = re.sub(r"\d", "", paragraph) if _CAPTION.match(paragraph) else _NUMBERING.sub("", paragraph)
        hashes += _hash(words, 3)
    return hashes


def _hash(text: str, size: int) -> str:
    return b64encode(sha256(text.encode()).digest()[:size], b"-_").decode()
