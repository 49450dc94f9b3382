"""A lesson's cells as a script and as a notebook that run outside the browser."""

import ast
import json
import lzma
import re
import unicodedata
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath

from livelesson.assets import FOLDER, Assets
from livelesson.drafts import Json
from livelesson.finishing.lesson import Lesson
from livelesson.python_source import parse, string_literal

MOST_CARRIED_BYTES = 500_000


@dataclass(frozen=True)
class _Step:
    spec: Json
    label: str
    #: The first cell of its group.
    afresh: bool
    #: A manual cell, or one after it in its group.
    waits: bool

    @property
    def fails(self) -> bool:
        return any(event["type"] == "error" for event in self.spec.get("built", [])) or "raises" in self.spec


def write_downloads(lesson: Lesson, assets: Assets, site_dir: Path) -> dict[str, str]:
    """Their paths from the site's root. They hold no check and no solution."""
    steps, unpacking = list(_steps(lesson)), _unpacking(lesson, assets)
    script, notebook = _script(lesson, steps, unpacking), _notebook(lesson, steps, unpacking)
    folder = f"{FOLDER}/downloads/{sha256((script + notebook).encode()).hexdigest()[:12]}"
    (site_dir / folder).mkdir(parents=True, exist_ok=True)
    paths = {"python": f"{folder}/{_name(lesson)}.py", "notebook": f"{folder}/{_name(lesson)}.ipynb"}
    (site_dir / paths["python"]).write_bytes(script.encode())
    (site_dir / paths["notebook"]).write_bytes(notebook.encode())
    return paths


def _name(lesson: Lesson) -> str:
    """With its hyphen, a lesson called "Random" cannot hide the module of that name."""
    plain = unicodedata.normalize("NFKD", lesson.title).encode("ascii", "ignore").decode()
    return "-".join(["lesson", *re.findall(r"[a-z0-9]+", plain.lower())[:8]])[:60]


def _steps(lesson: Lesson) -> Iterator[_Step]:
    numbers = {cell.spec["key"]: number for number, cell in enumerate(lesson.cells, 1)}
    for group in lesson.groups():
        waits = False
        for cell in group:
            waits = waits or "manual" in cell.spec
            label = cell.spec.get("title") or f"Cell {numbers[cell.spec['key']]}"
            yield _Step(cell.spec, label, cell is group[0], waits)


@cache
def _functions() -> dict[str, str]:
    text = Path(__file__).with_name("outside.py").read_text(encoding="utf-8")
    pieces = re.sub(r"  # noqa.*", "", text).split("\n\n\n")[1:]
    return {re.findall(r"def (\w+)", piece)[0]: piece.strip() for piece in pieces}


def _set_up(lesson: Lesson, unpacking: str, needs_run_cell: bool) -> str:
    plots = any("plot" in cell.spec["source"] for cell in lesson.cells)
    used = {
        "shielded": True,
        "forgetter": True,
        "run_cell": needs_run_cell,
        "unpack": unpacking,
        "plot": plots,
    }
    pieces = ["# Set-up: what the lesson's page gives its cells.\nfrom typing import Any"]
    pieces += [_functions()[name] for name, needed in used.items() if needed]
    return "\n\n\n".join(filter(None, [*pieces, unpacking, "start_afresh = forgetter(globals())"]))


def _unpacking(lesson: Lesson, assets: Assets) -> str:
    """The call that lays out the lesson's files. They travel as xz, which every Python can read."""
    files = lesson.resources["files"]
    if not files:
        return ""
    room, lines = MOST_CARRIED_BYTES, []
    for name, asset in sorted(files.items(), key=lambda file: file[1]["size"]):
        room -= asset["size"]
        packed = b64encode(lzma.compress(assets.read(asset), preset=1)).decode() if room >= 0 else ""
        lines.append(f"    {name!r}: {packed!r},\n")
    folder = str(PurePosixPath(lesson.file).parent)
    return f"unpack({_name(lesson) + '-files'!r}, {folder!r}, {{\n{''.join(lines)}}})"


def _requirements(lesson: Lesson) -> str:
    names = [wheel["name"] for wheel in lesson.resources["wheels"]]
    return f"Install first: pip install {' '.join(names)}" if names else ""


def _script(lesson: Lesson, steps: list[_Step], unpacking: str) -> str:
    plain = [None if step.waits or step.fails else _as_plain_code(step.spec) for step in steps]
    heading = "".join(
        f"# {' '.join(line.split())}\n" for line in (lesson.title, _requirements(lesson)) if line
    )
    # Python would otherwise take an encoding from a title such as "Huffman coding: trees".
    pieces = [f"# coding: utf-8\n{heading}\n{_set_up(lesson, unpacking, None in plain)}"]
    for step, code in zip(steps, plain, strict=True):
        if code is None:
            ask = f", ask={step.label!r}" if step.waits else ""
            source = string_literal("\n" + step.spec["source"] + "\n")
            code = f"run_cell({source}{ask})"
        pieces.append(f"# %% {step.label}\n" + "start_afresh()\n" * step.afresh + code)
    return "\n\n\n".join(pieces) + "\n"


def _as_plain_code(spec: Json) -> str | None:
    """The cell as part of a script, printing its last value as the page does; None if it cannot be one."""
    source: str = spec["source"]
    if re.search(r"\b(await|async|exit|quit|SystemExit|__future__)\b", source):
        return None
    if not any(event["type"] in ("value", "rich") for event in spec.get("built", [])):
        return source
    if isinstance(tree := parse(source), SyntaxError):
        return None
    last = tree.body[-1]
    lines = source.split("\n")
    if not isinstance(last, ast.Expr) or last.col_offset or spec["built"][-1]["type"] != "value":
        return None
    if "#" in lines[-1] or (last.end_lineno or 0) < len(lines):
        return None
    value = "\n".join(lines[last.lineno - 1 :])
    value = f"({value})" if isinstance(last.value, ast.Tuple) else value
    return "\n".join([*lines[: last.lineno - 1], f"print(repr({value}))"])


def _notebook(lesson: Lesson, steps: list[_Step], unpacking: str) -> str:
    def prose(text: str) -> Json:
        return {"cell_type": "markdown", "metadata": {}, "source": text}

    def code(source: str, **metadata: object) -> Json:
        return {
            "cell_type": "code",
            "metadata": metadata,
            "source": source,
            "outputs": [],
            "execution_count": None,
        }

    def literal(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>$#&])", r"\\\1", text)

    cells = [
        prose(f"# {literal(lesson.title)}\n\n{_requirements(lesson)}".strip()),
        code(_set_up(lesson, unpacking, needs_run_cell=False), jupyter={"source_hidden": True}),
    ]
    for step in steps:
        if "title" in step.spec:
            cells.append(prose(f"## {literal(step.label)}"))
        tags = ["skip-execution"] * step.waits + ["raises-exception"] * step.fails
        cells.append(code("start_afresh()\n" * step.afresh + step.spec["source"], tags=tags))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    numbered = [{"id": f"cell-{number}", **cell} for number, cell in enumerate(cells)]
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": numbered}
    return json.dumps(notebook, ensure_ascii=False, indent=1)
