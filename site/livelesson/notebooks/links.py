"""Makes the links, pictures and HTML of a Markdown cell work in a lesson."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape, unescape
from os.path import relpath
from pathlib import Path
from urllib.parse import quote, unquote

from markdown.extensions.toc import slugify
from markdown.util import BLOCK_LEVEL_ELEMENTS

from livelesson.build.data_files import FileError
from livelesson.notebooks.attachments import Attachments
from livelesson.notebooks.notebook import NotebookCell

#: Lets MkDocs read Markdown and maths inside a block of HTML, if the site has `md_in_html`.
WITH_MARKDOWN = 'markdown="1"'

_TARGET = (
    r"""\(\s*(?:<(?P<angled>[^<>\n]*)>|(?P<bare>(?:[^()"\n]|\([^()\n]*\))*?))"""
    r"""(?P<title>\s+["'][^\n]*?["'])?\s*\)"""
)
_TAG = re.compile(r"""(?P<tag></?(?P<name>[A-Za-z][\w-]*)(?:[\s/](?:[^<>"']|"[^"]*"|'[^']*')*+)?>)""")
_INLINE = re.compile(
    r"(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|\\[^\n]"
    rf"|(?P<bang>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*+)\]{_TARGET}"
    rf"|<!--.*?-->|(?P<comment><!--)|{_TAG.pattern}|<\w+:[^<>\s]+>"
    r"|(?P<address>(?<![\w\[])https?://[^\s<>\[\]()]*[^\s<>\[\]().,;:!?*_'\"])"
    r"|~~(?P<struck>[^~\n]+)~~",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_ELSEWHERE = re.compile(r"//|[a-z][a-z0-9+.-]+:", re.IGNORECASE)
# Jupyter does not obey these in Markdown either.
_ACTIVE_TAGS = {"script", "style", "iframe", "object", "embed", "link", "meta", "base", "form", "textarea"}
_CONTAINERS = set(BLOCK_LEVEL_ELEMENTS) - {"pre", "hr", "video", "canvas", "math"}
_SCRIPT_ADDRESS = re.compile(r"(?:java|vb)script:", re.IGNORECASE)


@dataclass
class Links:
    """Rewrites what is inline in one cell, copying the files that it leads to."""

    cell: NotebookCell
    page: Path
    attachments: Attachments
    #: Those that the author made in HTML. Any other is a heading's, which MkDocs spells its own way.
    anchors: set[str]
    note: Callable[[str], None]

    def preformatted(self, block: str) -> str:
        closed = block.replace("<!--", "&lt;!--") + "</pre>" * ("</pre" not in block.lower())
        return _TAG.sub(lambda found: self._tag(found[0], found["name"].lower(), in_link=False), closed)

    def rewrite(self, text: str, *, in_link: bool = False) -> str:
        def replacement(found: re.Match[str]) -> str:
            if found["tag"]:
                return self._tag(found[0], found["name"].lower(), in_link)
            if found["comment"]:
                return "&lt;!--"
            if found["struck"]:
                return f"<del>{self.rewrite(found['struck'], in_link=in_link)}</del>"
            if found["address"] and not in_link and "</a>" not in text:
                return f"<{found[0]}>"
            if found["text"] is None:
                return found[0]
            address, title = found["angled"] or found["bare"] or "", found["title"] or ""
            words = self.rewrite(found["text"], in_link=True)
            if found["bang"]:
                return self._picture(words, address, title, in_link)
            target = self.target(address)
            return words if target is None else f"[{words}]({target}{title})"

        return _INLINE.sub(replacement, text)

    def target(self, address: str) -> str | None:
        """None for a link that cannot be kept."""
        if _runs_code(address):
            self.note("A link that runs a script is now plain text.")
            return None
        if not address or _ELSEWHERE.match(address):
            return address.replace(" ", "%20") or None
        path, mark, heading = (unquote(part) for part in address.partition("#"))
        anchor = mark + (quote(heading) if heading in self.anchors else slugify(heading, "-"))
        if path.endswith(".ipynb") and (pages := self.attachments.pages):
            if not (other := pages.get((self.attachments.home / path).resolve())):
                self.note(f'A link is now plain text. "{path}" is not among the imported notebooks.')
                return None
            path = Path(relpath(other, self.page.parent)).as_posix()
        elif path.endswith(".ipynb"):
            path = path.removesuffix(".ipynb") + ".md"
            if not (self.page.parent / path).exists():
                self.note(f"A link to another notebook now leads to {path}. Import that one under this name.")
        elif path:
            try:
                path = self.attachments.copy(path)
            except FileError as error:
                self.note(f"A link is now plain text. {error}")
                return None
        return quote(path) + anchor

    def _file(self, address: str) -> str | None:
        """The path of a picture that the lesson now has."""
        try:
            if address.startswith("attachment:"):
                name = address.removeprefix("attachment:")
                bundle = self.cell.attachments.get(name) or self.cell.attachments.get(unquote(name))
                if bundle is None:
                    raise FileError(f'The cell has no attachment "{name}".')
                return self.attachments.keep_picture(f"{self.cell.number}-{unquote(name)}", bundle)
            path = unquote(address.partition("?")[0])
            # Old notebooks reached their own folder through "files/".
            return self.attachments.copy(path if self.attachments.has(path) else path.removeprefix("files/"))
        except FileError as error:
            self.note(f"A picture is left as its description. {error}")
            return None

    def _picture(self, words: str, address: str, title: str, in_link: bool) -> str:
        if address.startswith("data:"):
            return f"![{words}]({address}{title})"
        if _ELSEWHERE.match(address) and not address.startswith("attachment:"):
            self.note(f"The picture {address} is on another host, so it is not shown. Use a copy of it.")
            target = None if in_link else self.target(address)
            return f"[{words or 'Picture'}]({target})" if target else words or "Picture"
        path = self._file(address)
        return f"![{words}]({quote(path)}{title})" if path else f"*{words.strip() or 'Missing picture'}*"

    def _tag(self, tag: str, name: str, in_link: bool) -> str:
        attributes = {key.lower(): unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(tag)}
        if name in _ACTIVE_TAGS or any(
            key.startswith("on") or _runs_code(v) for key, v in attributes.items()
        ):
            self.note(f"The HTML <{name}> could run code or change the page, so it is shown as text.")
            return escape(tag, quote=False)
        if name in _CONTAINERS and tag[1] != "/" and "markdown" not in attributes:
            return f"<{name} {WITH_MARKDOWN}{tag[len(name) + 1 :]}"
        address = attributes.get("src") or attributes.get("href", "")
        if name != "img" or not address:
            if address and (name != "a" or not (address.startswith("#") or _ELSEWHERE.match(address))):
                self.note(f"The HTML <{name}> for {address[:100]} is as it was. Check that it works.")
            return tag
        words = attributes.get("alt", "")
        # MkDocs adjusts a path to where the page ends up only in Markdown.
        picture = self._picture(re.sub(r"[\[\]<>]", "", words), address, "", in_link)
        if width := re.fullmatch(r"(\d+)(%?)(?:px)?", attributes.get("width", "")):
            style = f"display: inline-block; max-width: {width[1]}{width[2] or 'px'}"
            return f'<span style="{style}">{picture}</span>'
        return picture


def _runs_code(address: str) -> bool:
    return bool(_SCRIPT_ADDRESS.match(re.sub(r"[\x00-\x20]", "", unescape(address))))
