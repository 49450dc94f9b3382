"""The lessons that one command imports, and what the author is told about them."""

import os
from pathlib import Path

import click

from livelesson.build.project import Project
from livelesson.locales.printable import printable
from livelesson.notebooks import course
from livelesson.notebooks.advice import course_advice
from livelesson.notebooks.importing import Imported, import_notebook
from livelesson.notebooks.notebook import read_notebook
from livelesson.notebooks.trial import Trial
from livelesson.packages.sources import Sources
from livelesson.settings import Settings

ADVICE = "Choose another place with -o."


class Lessons:
    """Gathers pages and files in memory, so that all or none can be written."""

    def __init__(self, project: Project | None, *, run: bool) -> None:
        sources = project.sources if project else Sources(Path.cwd())
        settings = project.settings if project else Settings()
        self.trial = Trial(sources, settings.time_limit) if run else None
        self.imported: dict[Path, Imported] = {}
        #: The other files of a new course.
        self.course: dict[Path, bytes] = {}
        self.front_page: dict[Path, str] = {}
        self.fresh: dict[Path, bytes] = {}
        self.warnings: list[str] = []

    def close(self) -> None:
        if self.trial:
            self.trial.close()

    def add_notebook(
        self, notebook: Path, page: Path, folder: Path | None = None, pages: dict[Path, Path] | None = None
    ) -> None:
        imported = self.imported[page] = import_notebook(notebook, page, self.trial, folder, pages)
        for number, note in imported.notes:
            _say(f"{notebook}, cell {number}: {note}")
        if imported.untried:
            self.warnings.append(f"{notebook} was not tried, and will not build yet. {imported.untried}")
        if imported.listings:
            numbers = ", ".join(map(str, imported.listings))
            self.warnings.append(f"{notebook} has cells that failed here, and are now listings: {numbers}.")

    def add_folder(self, folder: Path, lessons: Path, title: str) -> None:
        found, passed = course.find_pages(folder)
        self.warnings += [
            f"{path} is left out: it holds learners' work or released copies." for path in passed
        ]
        pages = {}
        for notebook, name in found.items():
            try:
                read_notebook(notebook)
                pages[notebook] = lessons / name
            except click.ClickException as error:
                self.warnings.append(f"Left out: {error.message}")
        if not pages:
            raise click.ClickException("\n".join([f"{folder} has no notebook to import.", *self.warnings]))
        if taken := [str(page) for page in pages.values() if os.path.lexists(page)]:
            raise click.ClickException(f"Nothing was written, because {taken[0]} already exists. {ADVICE}")
        by_real_path = {notebook.resolve(): page for notebook, page in pages.items()}
        for notebook, page in pages.items():
            self.add_notebook(notebook, page, folder, by_real_path)
        if (index := lessons / "index.md") not in self.imported and not index.exists():
            self.front_page[index] = course.front_page(title, self._titles(lessons))

    def _titles(self, lessons: Path) -> dict[str, str]:
        return {page.relative_to(lessons).as_posix(): it.title for page, it in self.imported.items()}

    def nav(self, lessons: Path) -> str:
        return course.nav([page.relative_to(lessons).as_posix() for page in self._pages()])

    def _pages(self) -> dict[Path, str]:
        return self.front_page | {page: it.markdown for page, it in self.imported.items()}

    def new_files(self) -> dict[Path, bytes]:
        companions = {
            Path(os.path.normpath(page.parent / name)): data
            for page, imported in self.imported.items()
            for name, data in imported.files.items()
        }
        # Lessons may share a file.
        self.fresh = {
            path: data for path, data in companions.items() if not path.is_file() or path.read_bytes() != data
        }
        pages = {page: markdown.encode(errors="replace") for page, markdown in self._pages().items()}
        return self.fresh | pages | self.course

    def report(self, config_file: Path | None) -> None:
        lines = [""] * any(it.notes for it in self.imported.values())
        lines += [f"Wrote {path}" for path in (*self._pages(), *self.fresh, *self.course)]
        if packages := dict.fromkeys(name for it in self.imported.values() for name in it.packages):
            lines.append(f"Its packages: {', '.join(packages)}")
        lines += [*self.warnings, *(course_advice(self._pages(), config_file) if config_file else [])]
        _say("\n".join([*lines, "Read the result in `mkdocs serve`, then run `livelesson test`."]))


def _say(text: str) -> None:
    click.echo(printable(text))
