"""The page being converted, and where its lines are in the author's file."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from markdown import Markdown

from livelesson.json_type import Json


@dataclass(frozen=True)
class Page:
    #: From the lessons folder.
    file: str
    #: From the site's root.
    url: str
    meta: Json
    #: The whole file, front matter included.
    source: str
    #: Under Zensical, the project's folder, where its solutions wait for `livelesson finish`.
    project: Path | None = None


def zensical_context(md: Markdown) -> Json | None:
    """Zensical tells extensions of its `page` and `config` through a preprocessor."""
    return vars(md.preprocessors["rendering_context"]) if "rendering_context" in md.preprocessors else None


def zensical_page(md: Markdown) -> Page | None:
    if not (context := zensical_context(md)):
        return None
    page, config = context["page"], context["config"]
    project = Path(config["root_dir"])
    return Page(
        page.path, page.url, page.meta, read_source(project / config["docs_dir"] / page.path), project
    )


def read_source(path: Path) -> str:
    """Empty for a page that another plugin made."""
    return path.read_text(encoding="utf-8-sig") if path.is_file() else ""


def line_finder(source: str, lines: list[str]) -> Callable[[int], int]:
    """Maps an index of `lines` to a line of the file. Included text gets its directive's line."""
    written = source.split("\n")
    offset = len(written) - len(lines)
    if offset >= 0 and written[offset:] == lines:
        return lambda index: offset + index + 1
    changes = [c for c in SequenceMatcher(None, lines, written).get_opcodes() if c[0] != "insert"]

    def find(index: int) -> int:
        change, start, _, file_start, file_end = changes[bisect_right(changes, index, key=lambda c: c[1]) - 1]
        return file_start + index - start + 1 if change == "equal" else max(file_end, 1)

    return find
