"""Typesets the formulas of built pages, and gives each page the fonts that its formulas use."""

import re
from html import escape
from pathlib import Path

from livelesson.cache.results import Cache
from livelesson.json_type import Json
from livelesson.markdown.placeholders import decode
from livelesson.runtime.assets import FOLDER, content_name
from livelesson.runtime.bundle import script_version
from livelesson.runtime.sandbox import run_script

_FORMULA = re.compile(r'<ll-maths data-json="?([\w-]+)[^>]*>[^<]*</ll-maths>')


class Typesetter:
    """Pages are typeset whole, because a formula may define a command for those after it."""

    def __init__(self, pages: list[str], cache: Cache, site_dir: Path) -> None:
        self.cache = cache
        self.site_dir = site_dir
        self.version = script_version("maths")
        wanted = {tuple(_FORMULA.findall(html)) for html in pages} - {()}
        self.results: dict[tuple[str, ...], list[Json]] = {
            page: cache.get([self.version, page]) for page in wanted
        }
        if missing := [page for page in wanted if self.results[page] is None]:
            fresh = run_script("maths", [[decode(formula) for formula in page] for page in missing])
            for page, results in zip(missing, fresh, strict=True):
                self.results[page] = results
                cache.put([self.version, page], results)
        self.stylesheets = self._stylesheets() if wanted else {}
        self.published: dict[str, str] = {}

    def _stylesheets(self) -> dict[str, str]:
        sheets: dict[str, str] | None = self.cache.get([self.version, "stylesheets"])
        if sheets is None:
            sheets = run_script("maths", "stylesheets")
            self.cache.put([self.version, "stylesheets"], sheets)
        return sheets

    def typeset(self, html: str) -> tuple[str, list[str], list[Json]]:
        """The page with its formulas, the stylesheets that it needs, and the formulas that are wrong."""
        pieces = _FORMULA.split(html)
        formulas = tuple(pieces[1::2])
        if not formulas:
            return html, [], []
        results = self.results[formulas]
        wrong = []
        for number, (formula, result) in enumerate(zip(formulas, results, strict=True)):
            if "error" in result:
                wrong.append({"tex": decode(formula)[0], **result})
            pieces[2 * number + 1] = result.get("html") or f"<code>{escape(wrong[-1]['tex'])}</code>"
        fonts = sorted({font for result in results for font in result.get("fonts", [])})
        return "".join(pieces), [self._publish(name) for name in ("maths", *fonts)], wrong

    def _publish(self, name: str) -> str:
        if name not in self.published:
            content = self.stylesheets[name].encode()
            self.published[name] = f"{FOLDER}/{content_name(name, content, '.css')}"
            (self.site_dir / self.published[name]).write_bytes(content)
        return self.published[name]


def formula_fault(wrong: Json, source: str) -> tuple[int | None, str]:
    """The line in the page's file of a wrong formula's error, and what to say of it."""
    tex = wrong["tex"]
    # In the file, its lines may be indented or quoted.
    pattern = r"[\s>]+".join(map(re.escape, tex.split()))
    found = re.search(rf"(?<=[$(\[])[\s>]*?({pattern})(?=[\s>]*[$\\])", source) or re.search(
        f"({pattern})", source
    )
    line = found and source.count("\n", 0, found.start(1)) + tex.count("\n", 0, wrong["position"]) + 1
    shown = " ".join(tex.split())[:80]
    return (
        line,
        f'The formula "{shown}" cannot be typeset. {wrong["error"]}. For a plain dollar sign, write \\$.',
    )
