"""Writes a set of files, all or none, and never over another."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from os.path import lexists
from pathlib import Path

from click import ClickException


def refuse_taken(paths: Iterable[Path], advice: str) -> None:
    if taken := [str(path) for path in paths if lexists(path)]:
        verb = "exists" if len(taken) == 1 else "exist"
        raise ClickException(f"Nothing was written, because {', '.join(taken)} already {verb}. {advice}")


def write_new(files: Mapping[Path, bytes], advice: str) -> None:
    refuse_taken(files, advice)
    with ExitStack() as undo:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                undo.callback(path.unlink)
                file.write(data)
        undo.pop_all()
