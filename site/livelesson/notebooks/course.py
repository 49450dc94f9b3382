"""Finds a folder's notebooks, their order and their pages."""

import posixpath
import re
from pathlib import Path
from urllib.parse import quote, unquote

import yaml

_FRONT_PAGES = ("index", "readme")
_TABLES_OF_CONTENTS = ("_toc.yml", "myst.yml", "_quarto.yml")
# What nbgrader and Otter keep beside an assignment: its copies, and learners' own work.
_COPIES = {"release": "source", "student": "autograder"}
_LEARNERS = {"submitted", "submissions", "autograded", "feedback", "downloaded"}


def find_pages(folder: Path) -> tuple[dict[Path, str], list[Path]]:
    """Each notebook's page, from the lessons folder and in reading order; and the folders passed over."""
    notebooks: list[Path] = []
    passed: set[Path] = set()
    for path in folder.rglob("*.ipynb"):
        parts = path.relative_to(folder).parts
        if any(part.startswith(".") or part in ("_build", "site-packages") for part in parts):
            continue
        private = [parent for parent in path.parents[: len(parts) - 1] if _is_private(parent)]
        if private:
            passed.add(private[-1])
        else:
            notebooks.append(path)
    names = sorted((path.relative_to(folder).as_posix() for path in notebooks), key=_natural)
    rank = {name: number for number, name in enumerate(_listed(folder, names))}
    pages = {
        name: name.removesuffix(".ipynb") + ".md"
        for name in sorted(names, key=lambda it: rank.get(it, len(rank)))
    }
    if front := next((name for name in names if name.lower().removesuffix(".ipynb") in _FRONT_PAGES), None):
        pages = {front: ""} | pages | {front: "index.md"}
    return {folder / name: page for name, page in pages.items()}, sorted(passed)


def _is_private(folder: Path) -> bool:
    return folder.name in _LEARNERS or (
        folder.name in _COPIES and folder.with_name(_COPIES[folder.name]).is_dir()
    )


def _natural(name: str) -> list[tuple[bool, list[str | int]]]:
    """Puts 2 before 10, and a folder's own notebooks before those of the folders in it."""
    parts = name.casefold().removesuffix(".ipynb").split("/")
    return [
        (depth < len(parts), [int(it) if n % 2 else it for n, it in enumerate(re.split(r"(\d+)", part))])
        for depth, part in enumerate(parts, 1)
    ]


def _listed(folder: Path, names: list[str]) -> list[str]:
    """The order of a book's table of contents, or of a front page that links to most notebooks."""
    fronts = sorted(path for path in folder.iterdir() if path.stem.lower() in _FRONT_PAGES)
    for path in [*(folder / name for name in _TABLES_OF_CONTENTS), *fronts]:
        if path.suffix not in (".yml", ".md", ".ipynb") or not path.is_file():
            continue
        text = path.read_text("utf-8", "replace")
        if path.suffix == ".yml":
            found = re.findall(
                r"""(?m)^[\s-]*(?:(?:file|root): *|- )["']?([^#"':\n]+?)["']?[ \t]*(?:#.*)?$""", text
            )
        else:
            found = [unquote(link) for link in re.findall(r"""[("'<]([^()"'<>\n]+\.ipynb)""", text)]
        written = [posixpath.normpath(it).removesuffix(".ipynb") + ".ipynb" for it in found]
        listed = [name for name in dict.fromkeys(written) if name in names]
        if listed and (path.suffix == ".yml" or len(listed) * 2 >= len(names)):
            return listed
    return []


def nav(pages: list[str]) -> str:
    """The setting that lists these pages in this order, with a section for each folder."""
    return yaml.safe_dump({"nav": _sections(pages, 0)}, allow_unicode=True, width=1000)


def _sections(pages: list[str], depth: int) -> list[object]:
    sections: dict[str, list[str]] = {}
    for page in pages:
        sections.setdefault(page.split("/")[depth], []).append(page)
    return [
        {name: _sections(inside, depth + 1)} if inside[0].count("/") > depth else inside[0]
        for name, inside in sections.items()
    ]


def front_page(title: str, titles: dict[str, str]) -> str:
    links = "\n".join(f"1. [{name}]({quote(page)})" for page, name in titles.items())
    return f"# {title}\n\n{links}\n\n<course-progress></course-progress>\n"
