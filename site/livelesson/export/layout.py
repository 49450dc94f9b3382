"""A MkDocs plugin, added for one export, that chooses the site's files and their names."""

from pathlib import Path
from urllib.parse import quote

from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from livelesson.building import page_named
from livelesson.export.names import Respelling, renamed_paths

LEFT_OUT = (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)


class Layout(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Pages stay at the depth that the author knows, so that paths in raw HTML still hold."""

    def __init__(self, respell: Respelling, reserved: list[str], only_page: str | None) -> None:
        self.respell = respell
        self.reserved = reserved
        self.only_page = only_page
        self.chosen: File | None = None
        # Each file's path in an ordinary build, and here; None for one that is left out.
        self.places: dict[str, str | None] = {}
        self.attachments: set[str] = set()
        self.listed: list[Page] = []
        self.unlisted: list[Page] = []

    @event_priority(50)
    def _choose(self, files: Files, *, config: MkDocsConfig) -> None:
        if self.only_page is None:
            return
        pages = {file.src_uri: file for file in files.documentation_pages()}
        self.chosen = pages[page_named(self.only_page, pages, Path(config.docs_dir))]
        for file in pages.values():
            if file is not self.chosen:
                file.inclusion = InclusionLevel.EXCLUDED

    @event_priority(-100)
    def _rename(self, files: Files, *, config: MkDocsConfig) -> None:
        included = [file for file in files if file.inclusion not in LEFT_OUT]
        renamed = renamed_paths({file.dest_uri for file in included}, self.respell, self.reserved)
        self.places = {file.dest_uri: renamed.get(file.dest_uri) for file in files}
        for file in included:
            file.dest_uri = renamed[file.dest_uri]
            file.abs_dest_path = str(Path(config.site_dir, file.dest_uri))
            file.url = quote(file.dest_uri)
            if file.src_dir == config.docs_dir and not file.is_documentation_page():
                self.attachments.add(file.dest_uri)

    on_files = CombinedEvent(_choose, _rename)

    @event_priority(-100)
    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> Navigation:
        pages = [file.page for file in files.documentation_pages() if file.page]
        if self.chosen and (page := self.chosen.page):
            page.parent = page.previous_page = page.next_page = None
            nav = Navigation([page], [page])
        self.listed = [page for page in nav.pages if page.file.inclusion not in LEFT_OUT]
        listed = {page.file.src_uri for page in self.listed}
        self.unlisted = [page for page in pages if page.file.src_uri not in listed]
        return nav
