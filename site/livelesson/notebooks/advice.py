"""What would keep an imported lesson from being seen in its course."""

from collections.abc import Iterator
from pathlib import Path

from livelesson.build.raw_config import read_config, written_project
from livelesson.notebooks.course import nav
from livelesson.notebooks.links import WITH_MARKDOWN


def course_advice(pages: dict[Path, str], config_file: Path) -> Iterator[str]:
    """`pages` gives each one's Markdown, in reading order."""
    project = written_project(config_file)
    extensions = str(read_config(config_file).get("markdown_extensions"))
    needs_extension = any(WITH_MARKDOWN in markdown for markdown in pages.values())
    if needs_extension and not any(name in extensions for name in ("md_in_html", "extra")):
        yield f"It has Markdown inside HTML: add md_in_html to `markdown_extensions` in {config_file.name}."
    lessons = project.docs_dir.resolve()
    if not all(page.resolve().is_relative_to(lessons) for page in pages):
        yield f"It is not part of the course: move it, with its files, into {lessons}"
        return
    names = [page.resolve().relative_to(lessons).as_posix() for page in pages]
    unlisted = [name for name in names if name not in project.order]
    if len(unlisted) > 1:
        yield f"For the notebooks' order, add this to {config_file.name}:\n\n{nav(unlisted)}"
    elif unlisted and project.order:
        yield f"Add {unlisted[0]} to `nav` in {config_file.name}."
