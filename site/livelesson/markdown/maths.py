"""Finds TeX in Markdown, and leaves it in `<ll-maths>` elements for the finish step to typeset."""

import re
from html import escape
from xml.etree.ElementTree import Element

from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString

from livelesson.markdown.placeholders import encode

_ENVIRONMENT = r"(?:equation|align|alignat|gather|aligned|cases|array|[pbBvV]?matrix)\*?"
# \x02 starts a placeholder for inline code, which is never part of a formula.
_TEX = r"(?:\\.|[^\\$\x02])++"

# As in Pandoc, a closing dollar has no space before it and no digit after it, so that prices stay text.
INLINE = (
    r"\\[\\$]"
    rf"|\$\$(?P<display>{_TEX})\$\$"
    rf"|\$(?!\s)(?P<dollars>{_TEX})(?<!\s)\$(?!\d)"
    r"|\\\((?P<brackets>(?:\\[^()]|[^\\\x02])++)\\\)"
)
_BLOCK = re.compile(
    r"^(?:\$\$(?P<dollars>(?:\\.|[^\\$]|\$(?!\$))++)\$\$"
    r"|\\\[(?P<brackets>(?:\\[^\[\]]|[^\\])++)\\\]"
    rf"|(?P<environment>\\begin\{{(?P<name>{_ENVIRONMENT})\}}.*?\\end\{{(?P=name)\}})) *$",
    re.MULTILINE | re.DOTALL,
)


def _formula(tex: str, display: bool) -> Element:
    element = Element("ll-maths", {"data-json": encode([tex.strip(), display])})
    element.text = AtomicString(escape(tex.strip(), quote=False))
    return element


class InlineMaths(InlineProcessor):
    def handleMatch(  # type: ignore[override]
        self, m: re.Match[str], data: str
    ) -> tuple[Element | None, int | None, int | None]:
        # An escaped backslash or dollar is matched only to step over it.
        if not m.lastgroup:
            return None, None, None
        return _formula(m[m.lastgroup], m.lastgroup == "display"), m.start(), m.end()


class BlockMaths(BlockProcessor):
    """Takes a formula on lines of its own before those lines can be read as headings, tables or quotes."""

    def test(self, parent: Element, block: str) -> bool:
        return bool(_BLOCK.search(block))

    def run(self, parent: Element, blocks: list[str]) -> bool:
        block = blocks[0]
        match = _BLOCK.search(block)
        if not match or block[: match.start()].count("$$") % 2:
            return False
        before, after = block[: match.start()], block[match.end() :]
        blocks[:1] = [after.removeprefix("\n")] if after.strip() else []
        if before.strip():
            self.parser.parseBlocks(parent, [before.rstrip("\n")])
        paragraph = Element("p")
        paragraph.append(_formula(match["dollars"] or match["brackets"] or match["environment"], True))
        parent.append(paragraph)
        return True
