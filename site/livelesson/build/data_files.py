"""Finds the data files and helper modules that a page's `files:` names."""

import posixpath
import unicodedata
from collections.abc import Collection
from pathlib import Path, PureWindowsPath

from mkdocs.utils import is_markdown_file

from livelesson.errors import suggestion

MEGABYTE = 1_000_000
LARGEST_FILE = 50 * MEGABYTE
LARGEST_TOTAL = 100 * MEGABYTE
MOST_FILES = 1000


class FileError(Exception):
    """Why an entry of `files:` cannot be used."""


def find_files(written: str, page: str, lessons: Path) -> dict[str, Path]:
    """The file that an entry names, or all those in a folder, by the path that a cell opens."""
    name, from_lessons = place_of(written, page)
    path = inside(lessons, exact_path(lessons, from_lessons, written), written)
    if not path.is_dir():
        return {name: checked(path, written)}
    found = {}
    for member in sorted(path.rglob("*")):
        relative = member.relative_to(path)
        if any(part.startswith(".") or part == "__pycache__" for part in relative.parts):
            continue
        # A page's source holds its solutions.
        if is_markdown_file(member.name):
            continue
        key = composed(posixpath.normpath(f"{name}/{relative.as_posix()}"))
        if not inside(lessons, member, key).is_dir():
            found[key] = checked(member, key)
        elif member.is_symlink():
            raise FileError(f'"{key}" is a link to a folder. List the folder that it leads to instead.')
    if not found:
        raise FileError(f'The folder "{written}" has no files.')
    return found


def place_of(written: str, page: str) -> tuple[str, str]:
    """The path that a cell opens, and the same from the lessons folder."""
    if PureWindowsPath(written).anchor:
        raise FileError(f'"{written}" is an absolute path. Give its path from this page.')
    name = composed(posixpath.normpath(written.replace("\\", "/")))
    from_lessons = posixpath.normpath(posixpath.join(posixpath.dirname(composed(page)), name))
    if from_lessons.partition("/")[0] == "..":
        raise FileError(f'"{written}" is outside the lessons folder. Move it inside.')
    return name, from_lessons


def file_name(written: str, page: str) -> str:
    """For a file that is not on disk."""
    if written.replace("\\", "/").rpartition("/")[2] in ("", ".", ".."):
        raise FileError(f'"{written}" names a folder. Give the file a name, as in "data.csv".')
    return place_of(written, page)[0]


def composed(name: str) -> str:
    """Accents as a keyboard types them; macOS may store them as separate marks."""
    return unicodedata.normalize("NFC", name)


def exact_path(lessons: Path, from_lessons: str, written: str) -> Path:
    """Letter case counts in the browser, even where the author's disk ignores it."""
    path = lessons
    for part in Path(from_lessons).parts:
        entries = {composed(entry.name): entry for entry in path.iterdir()} if path.is_dir() else {}
        if part not in entries:
            if twin := next((name for name in entries if name.casefold() == part.casefold()), None):
                raise FileError(f'"{written}" differs in letter case from the name on disk, "{twin}".')
            raise FileError(
                f'"{written}" was not found; paths start at this page.{suggestion(part, entries)}'
            )
        path = entries[part]
    return path


def inside(lessons: Path, path: Path, written: str) -> Path:
    if not path.exists():
        raise FileError(f'"{written}" is a link that leads nowhere.')
    if not path.resolve().is_relative_to(lessons.resolve()):
        raise FileError(f'"{written}" is a link to a place outside the lessons folder. Copy it inside.')
    return path


def checked(path: Path, written: str) -> Path:
    if not path.is_file():
        raise FileError(f'"{written}" is not an ordinary file.')
    if (size := path.stat().st_size) > LARGEST_FILE:
        raise FileError(
            f'"{written}" is {size / MEGABYTE:.1f} MB; the limit is {LARGEST_FILE // MEGABYTE} MB.'
        )
    return path


def check_total(files: Collection[Path]) -> None:
    if len(files) > MOST_FILES:
        raise FileError(f"This page has {len(files)} files; the limit is {MOST_FILES}.")
    if (size := sum(path.stat().st_size for path in files)) > LARGEST_TOTAL:
        raise FileError(
            f"The files come to {size / MEGABYTE:.1f} MB; the limit is {LARGEST_TOTAL // MEGABYTE} MB."
        )
