"""Makes every link inside a built site name a file, since folders and LMSs have no directory URLs."""

import posixpath
import re
from collections.abc import Mapping
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

ATTRIBUTES = r"""(?:"[^"]*+"|'[^']*+'|[^"'>]++)*+"""
TAG = re.compile(
    rf"<!--.*?-->|(?P<script><script\b{ATTRIBUTES}>).*?</script>|(?P<style><style\b.*?</style>)"
    rf"|(?P<other><[a-z]{ATTRIBUTES}>)",
    re.IGNORECASE | re.DOTALL,
)
ATTRIBUTE = re.compile(r"""\s+(?P<name>[^\s=>]++)\s*=\s*(?P<value>"[^"]*"|'[^']*'|[^\s>]+)""")
STYLE_ADDRESS = re.compile(r"""(url\(\s*["']?|@import\s+["'])((?<=["'])[^"']+|[^"')\s]+)""")
SOURCE_SET_ADDRESS = re.compile(r"((?:^|,)\s*)([^\s,]+)")
ADDRESS_ATTRIBUTES = {"href", "src", "poster", "data", "xlink:href"}


def relative_address(target: str, source: str) -> str:
    """Both are paths from the site's root."""
    return posixpath.relpath(f"/{target}", posixpath.dirname(f"/{source}"))


class Links:
    """`places` maps each file's path in an ordinary build to its path here, or to None if it was left out."""

    def __init__(self, folder: Path, places: Mapping[str, str | None], site_path: str) -> None:
        self.folder = folder
        self.places = {**{new: new for new in places.values() if new}, **places}
        self.origins = {new: old for old, new in places.items() if new}
        self.site_path = site_path
        self.targets: dict[str, set[str]] = {}

    def mend(self, path: str) -> None:
        """Rewrite the addresses in a page or stylesheet, and note the files that it leads to."""
        file = self.folder / path
        # Authors' own files may be in any encoding; the bytes that are not addresses pass through.
        content = file.read_bytes().decode(errors="surrogateescape")
        document = Document(self, path)
        mended = document.style(content) if path.endswith(".css") else TAG.sub(document.tag, content)
        self.targets[path] = document.targets
        if mended != content:
            file.write_bytes(mended.encode(errors="surrogateescape"))

    def reachable_from(self, path: str) -> set[str]:
        reached, waiting = {path}, [path]
        while waiting:
            new = self.targets.get(waiting.pop(), set()) - reached
            reached |= new
            waiting += new
        return reached

    def known_path(self, written: str, source: str) -> str | None:
        if written.startswith("/"):
            paths = [written.removeprefix(self.site_path).lstrip("/")]
        else:
            # MkDocs writes links to the new names; raw HTML still has the old ones.
            sources = (source, self.origins.get(source, source))
            paths = [posixpath.join(posixpath.dirname(each), written) for each in sources]
        candidates = (
            posixpath.normpath(posixpath.join(path, end)) for path in paths for end in ("", "index.html")
        )
        return next((candidate for candidate in candidates if candidate in self.places), None)


class Document:
    def __init__(self, links: Links, path: str) -> None:
        self.links = links
        self.path = path
        self.targets: set[str] = set()

    def tag(self, found: re.Match[str]) -> str:
        if found["style"]:
            return self.style(found[0])
        opening = found["script"] or found["other"] or ""
        return ATTRIBUTE.sub(self.attribute, opening) + found[0][len(opening) :]

    def attribute(self, found: re.Match[str]) -> str:
        name = found["name"].lower()
        if name not in ADDRESS_ATTRIBUTES and name not in ("style", "srcset"):
            return found[0]
        written = unescape(found["value"][1:-1] if found["value"][0] in "\"'" else found["value"])
        mended: str | None
        if name == "style":
            mended = self.style(written)
        elif name == "srcset":
            mended = SOURCE_SET_ADDRESS.sub(self.prefixed_address, written)
        else:
            mended = self.address(written)
        if mended is None:
            return ""
        return found[0] if mended == written else f' {name}="{escape(mended)}"'

    def style(self, written: str) -> str:
        return STYLE_ADDRESS.sub(self.prefixed_address, written)

    def prefixed_address(self, found: re.Match[str]) -> str:
        return found[1] + (self.address(found[2]) or found[2])

    def address(self, written: str) -> str | None:
        """The address to write in its place, or None if what it led to was left out."""
        if re.match(r"\s*([a-z][a-z\d+.-]*:|//|[#?]|$)", written, re.IGNORECASE):
            return written
        parts = urlsplit(written)
        known = self.links.known_path(unquote(parts.path), self.path)
        if known is None:
            return written
        target = self.links.places[known]
        if target is None:
            return None
        self.targets.add(target)
        relative = relative_address(target, self.path)
        return written if relative == unquote(parts.path) else parts._replace(path=quote(relative)).geturl()
