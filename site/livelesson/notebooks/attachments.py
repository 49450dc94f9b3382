"""The files that go with a lesson: pictures, data and helper modules."""

import posixpath
import re
from base64 import b64decode
from collections.abc import Mapping
from os.path import isdir, isfile
from pathlib import Path

from livelesson.build.data_files import FileError, find_files

PICTURES = {
    "image/png": ".png",
    "image/jpeg": ".jpg",
    "image/gif": ".gif",
    "image/webp": ".webp",
    "image/svg+xml": ".svg",
}


class Attachments:
    """The files of one lesson, by path from its page. Nothing is taken from outside the imported folder."""

    def __init__(
        self, notebook: Path, page: Path, folder: Path | None = None, pages: Mapping[Path, Path] | None = None
    ) -> None:
        self.home = notebook.parent.resolve() if folder else notebook.resolve().parent
        self.root = folder.resolve() if folder else self.home
        #: The way from `root` down to the notebook's own folder.
        self.within = self.home.relative_to(self.root)
        #: The page of each notebook, if a whole folder is imported.
        self.pages = pages
        self.pictures = re.sub(r"[^\w-]+", "-", page.stem) + "-pictures"
        self.files: dict[str, bytes] = {}
        #: The entries of `files:` in the front matter.
        self.declared: dict[str, None] = {}

    def copy(self, written: str) -> str:
        """Takes a file from beside the notebook, to the same place beside the page."""
        parts = posixpath.normpath(posixpath.join(self.within.as_posix(), written.replace("\\", "/"))).split(
            "/"
        )
        if ".." in parts or not parts[0]:
            raise FileError(f'"{written}" is outside the notebook\'s folder.')
        # The site is public, and a name such as .env holds secrets.
        if any(part.startswith(".") for part in parts):
            raise FileError(f'"{written}" is a hidden file.')
        # It would be published whole, with any solutions in it.
        if written.endswith(".ipynb"):
            raise FileError(f'"{written}" is a notebook.')
        if isdir(self.root.joinpath(*parts)):  # noqa: PTH112
            raise FileError(f'"{written}" is a folder.')
        try:
            [(name, path)] = find_files(written, (self.within / "notebook").as_posix(), self.root).items()
        except FileError as error:
            cause = (
                str(error).replace("lessons folder", "notebook's folder").replace("this page", "the notebook")
            )
            raise FileError(cause) from error
        if name not in self.files:
            self.files[name] = path.read_bytes()
        return name

    def has(self, written: str) -> bool:
        # Unlike Path's methods, os.path takes text that is too long to be a name.
        return isfile(self.home / written.replace("\\", "/"))  # noqa: PTH113

    def keep_picture(self, name: str, bundle: dict[str, str]) -> str:
        kind = next((kind for kind in PICTURES if kind in bundle), None)
        if kind is None:
            raise FileError(f'"{name}" is not a picture that browsers show.')
        data = bundle[kind]
        try:
            # SVG is saved as text in an output, and as base64 in an attachment.
            content = data.encode(errors="replace") if data.lstrip().startswith("<") else b64decode(data)
        except ValueError as error:
            raise FileError(f'"{name}" is damaged.') from error
        stem = re.sub(r"[^\w-]+", "-", posixpath.splitext(name)[0])[:60]
        suffix = PICTURES[kind]
        path = f"{self.pictures}/{stem}{suffix}"
        while self.files.setdefault(path, content) != content:
            path = f"{path.removesuffix(suffix)}-2{suffix}"
        return path
