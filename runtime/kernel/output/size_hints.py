"""The size that a picture or table will have, which a page keeps free until it can draw it."""

from __future__ import annotations

import re
from binascii import a2b_base64
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..protocol import SizeHint

PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
# In rows of a table. pandas puts a paragraph under a table that it has shortened.
HEIGHTS = {"tr": 1, "caption": 0.7, "p": 1.6}
NUMBER = r"(\d{1,9}(?:\.\d+)?)"


def size_hint(format: str, data: str, density: int) -> SizeHint:
    """Empty where it cannot be told. `density` is a PNG's pixels to each of the page's."""
    if format == "png":
        return for_png(data, density)
    return for_svg(data) if format == "svg" else for_html(data) if format == "html" else {}


def for_png(base64: str, density: int) -> SizeHint:
    if not (header := re.match(r"iVBORw0KGgo[A-Za-z0-9+/]{21}", base64)):
        return {}
    size = a2b_base64(header[0])[16:]
    return shape(int.from_bytes(size[:4]) / density, int.from_bytes(size[4:]) / density)


def for_svg(markup: str) -> SizeHint:
    root = re.search(r"<svg\s[^<>]*", markup)
    tag = root[0] if root else ""
    width, height = length(tag, "width"), length(tag, "height")
    box = re.search(rf"""\sviewBox=["'][^"']*?[\s,]{NUMBER}[\s,]+{NUMBER}\s*["']""", tag[:2000])
    if (width and height) or not box or not (view := shape(float(box[1]), float(box[2]))):
        return shape(width, height)
    # With no size of its own, it fills the width of the output.
    size = width or height * view["ratio"]
    return {"ratio": view["ratio"], "width": size} if size else {"ratio": view["ratio"]}


def for_html(markup: str) -> SizeHint:
    """Only the height of a table or a lone drawing can be told without laying it out."""
    if re.match(r"\s*<svg\s", markup) and markup.count("<svg") == 1 and markup.rstrip().endswith("</svg>"):
        return for_svg(markup)
    tags = re.findall(rf"<({'|'.join(HEIGHTS)})[\s>]", markup)
    return {"rows": sum(HEIGHTS[tag] for tag in tags)} if "tr" in tags else {}


def length(tag: str, name: str) -> float:
    found = re.search(rf"""\s{name}=["']{NUMBER}(\w*)["']""", tag)
    return float(found[1]) * PIXELS_PER.get(found[2], 0) if found else 0


def shape(width: float, height: float) -> SizeHint:
    return {"width": width, "ratio": width / height} if width and height else {}
