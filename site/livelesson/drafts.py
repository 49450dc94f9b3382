"""What the Markdown extension leaves in a page for the finish step: `<ll-draft>` elements."""

import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any
from xml.etree.ElementTree import Element

Json = dict[str, Any]

# The data is base64 and its quotes are optional so that a minifier cannot spoil it.
_DRAFT = re.compile(r'<ll-draft [^>]*?data-json="?([\w-]+)[^>]*>(.*?)</ll-draft>', re.DOTALL)
_PART = re.compile(r"<ll-part[^>]*>(.*?)</ll-part>", re.DOTALL)
_SEALED_PART = re.compile(r"<!--ll-part ([\w-]+)-->")


@dataclass
class Draft:
    """`data["kind"]` is page, run, check, solution, question or problem. `html` is what it will become."""

    data: Json
    inner: str
    html: str = ""

    def parts(self) -> dict[str, str]:
        """The HTML of each piece of a question's Markdown."""
        found = zip_longest(self.data["parts"], _PART.findall(self.inner), fillvalue="")
        return {markdown: html.strip() for markdown, html in found}


def encode(value: object) -> str:
    written = json.dumps(value, default=str, skipkeys=True)
    return urlsafe_b64encode(written.encode()).decode().rstrip("=")


def decode(encoded: str) -> Any:
    return json.loads(urlsafe_b64decode(encoded + "=="))


def draft_element(data: Json) -> Element:
    return Element("ll-draft", {"data-json": encode(data)})


def split_drafts(html: str) -> tuple[list[Draft], Callable[[], str]]:
    """A page's drafts in order, and a function that joins the page again with the `html` of each."""
    pieces = _DRAFT.split(html)
    drafts = [Draft(decode(data), inner) for data, inner in zip(pieces[1::3], pieces[2::3], strict=True)]

    def join() -> str:
        return pieces[0] + "".join(d.html + after for d, after in zip(drafts, pieces[3::3], strict=True))

    return drafts, join


def seal_parts(html: str) -> str:
    """Turns the words of questions into comments, which no search index reads."""
    return _PART.sub(lambda part: f"<!--ll-part {encode(part[0])}-->", html)


def unseal_parts(html: str) -> str:
    return _SEALED_PART.sub(lambda sealed: str(decode(sealed[1])), html)
