"""The MkDocs plugin: adds the Markdown extension, and calls the finish step after each build."""

import logging
from pathlib import Path
from typing import Any, Literal

from mkdocs.config.base import ConfigErrors, ConfigWarnings
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext
from pymdownx.emoji import to_alt

from livelesson.drafts import seal_parts, unseal_parts
from livelesson.errors import LessonError
from livelesson.extension import LiveLessonExtension
from livelesson.finishing.finish import Finished, Finisher
from livelesson.finishing.project import Project
from livelesson.finishing.written import read_config, theme_choices
from livelesson.reading.page import Page as SourcePage
from livelesson.settings import Settings

log = logging.getLogger("mkdocs.plugins.livelesson")


class LiveLessonPlugin(BasePlugin[Settings]):  # type: ignore[no-untyped-call]
    """An export sets `scripts_only` and `address` before a build, and reads `finished` after it."""

    scripts_only = False
    address: str | None = None
    project: Project
    finished: Finished

    def __init__(self) -> None:
        self.extension = LiveLessonExtension()
        self.finisher = Finisher()
        self.serving = False
        self.source = ""
        self.pages: set[Path] = set()
        self.theme_choices: set[str] = set()

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        # MkDocs keeps one plugin for the whole process, so an export's wishes must not outlast its build.
        self.scripts_only, self.address = False, None
        return super().load_config(options, config_file_path)

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self.serving = command == "serve"

    def on_shutdown(self) -> None:
        self.finisher.close()

    def on_config(self, config: MkDocsConfig) -> None:
        path = Path(config.config_file_path)
        self.theme_choices = theme_choices(read_config(path)) if path.is_file() else set()
        # By default, each of these comes from another host.
        if "highlightjs" in config.theme and "highlightjs" not in self.theme_choices:
            config.theme["highlightjs"] = False
        if "pymdownx.emoji" in config.markdown_extensions:
            config.mdx_configs.setdefault("pymdownx.emoji", {}).setdefault("emoji_generator", to_alt)
        self.extension.scripts = config.extra_javascript
        others = [name for name in config.markdown_extensions if name not in ("livelesson", self.extension)]
        config["markdown_extensions"] = [*others, self.extension]

    @event_priority(-100)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.project = Project(
            folder=Path(config.config_file_path or "mkdocs.yml").resolve().parent,
            docs_dir=Path(config.docs_dir),
            site_dir=Path(config.site_dir),
            name=config.site_name,
            site_url=config.site_url,
            settings=self.config,
            order=[page.file.src_uri for page in nav.pages],
            extra_css=config.extra_css,
            chose_fonts="font" in self.theme_choices,
            scripts_only=self.scripts_only,
            address=self.address,
        )
        pages = files.documentation_pages()
        self.finisher.prepare(self.project, (Path(file.abs_src_path) for file in pages if file.abs_src_path))
        # `--dirty` skips a page that looks up to date, but one finished by another process has no drafts.
        # It also leaves the page of a file that was renamed, whose id would then seem to be used twice.
        earlier, self.pages = self.pages, {Path(file.abs_dest_path) for file in pages}
        for path in (self.pages - self.finisher.unfinished.keys()) | (earlier - self.pages):
            if path.is_relative_to(config.site_dir):
                path.unlink(missing_ok=True)

    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        try:
            self.source = page.file.content_string
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            cause = "This file is not UTF-8. Save it again with the encoding UTF-8."
            raise PluginError(str(LessonError(page.file.src_uri, line, cause))) from error

    @event_priority(-100)
    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        self.extension.page = SourcePage(page.file.src_uri, page.url, dict(page.meta), self.source)

    @event_priority(100)
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        self.extension.page = None

    # Before the search plugin reads the page. MkDocs' own ignores `data-search-exclude`.
    @event_priority(100)
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        page.content = seal_parts(page.content or "")

    @event_priority(100)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return unseal_parts(output)

    # After the search plugin has written its index.
    @event_priority(-50)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        try:
            self.finished = self.finisher.finish(self.project)
        except ChildProcessError as error:
            raise PluginError(str(error)) from error
        if not self.serving:
            self.finisher.close()
            if self.finished.problems:
                raise PluginError(self.finished.report())
        elif self.finished.problems:
            log.error(self.finished.report())

    def on_build_error(self, *, error: Exception) -> None:
        self.extension.page = None
        if not self.serving:
            self.finisher.close()
