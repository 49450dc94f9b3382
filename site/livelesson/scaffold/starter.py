"""The files of a new course."""

import json
import re
import secrets
import unicodedata
from pathlib import Path
from string import Template

from livelesson.scaffold.wheel import own_wheel

TEMPLATE = Path(__file__).with_name("course")
LESSONS = "lessons"
FILLED_IN = ("mkdocs.yml", "README.md")


def starter_files(folder: Path) -> dict[Path, bytes]:
    title = course_title(folder)
    # Courses on one host share the browser's storage, and many will have the same name.
    course_id = "-".join([*re.findall(r"\w+", title.casefold()), secrets.token_hex(3)])
    wheel, packed = own_wheel()
    values = {"title": _quoted(title), "course_id": _quoted(course_id), "wheel": wheel}
    files = {folder / "vendor" / wheel: packed}
    for path in sorted(TEMPLATE.rglob("*")):
        if path.is_file():
            text = path.read_text("utf-8")
            filled = Template(text).substitute(values) if path.name in FILLED_IN else text
            files[folder / path.relative_to(TEMPLATE)] = filled.encode()
    return files


def course_files(folder: Path, nav: str) -> dict[Path, bytes]:
    """Those of a course that has lessons of its own, listed in `nav`."""
    files = {path: data for path, data in starter_files(folder).items() if path.parent != folder / LESSONS}
    config = files[folder / "mkdocs.yml"].decode()
    files[folder / "mkdocs.yml"] = re.sub(r"(?m)^(#.*\n)*# nav:\n(#.*\n)*", lambda _: nav, config).encode()
    return files


def course_title(folder: Path) -> str:
    return title_from(folder.resolve().name) or "My course"


def title_from(name: str) -> str:
    # Themes put the site's name into HTML as it is.
    plain = unicodedata.normalize("NFC", name).translate(str.maketrans('<>"_-', "‹›”  "))
    title = " ".join("".join(letter if letter.isprintable() else " " for letter in plain).split())
    return title[:1].upper() + title[1:]


def _quoted(text: str) -> str:
    """A JSON string is also a YAML one."""
    return json.dumps(text, ensure_ascii=False)
