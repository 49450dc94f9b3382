"""What would keep an imported lesson from being seen in its course."""

from collections.abc import Iterator
from pathlib import Path

from livelesson.build.raw_config import read_config, written_project
from livelesson.notebooks.links import WITH_MARKDOWN


def course_advice(page: Path, markdown: str, config_file: Path) -> Iterator[str]:
    project = written_project(config_file)
    extensions = str(read_config(config_file).get("markdown_extensions"))
    if WITH_MARKDOWN in markdown and not any(name in extensions for name in ("md_in_html", "extra")):
        yield f"It has Markdown inside HTML: add md_in_html to `markdown_extensions` in {config_file.name}."
    if not page.resolve().is_relative_to(lessons := project.docs_dir.resolve()):
        yield f"It is not part of the course: move it, with its files, into {lessons}"
    elif project.order and (name := page.resolve().relative_to(lessons).as_posix()) not in project.order:
        yield f"Add {name} to `nav` in {config_file.name}."
