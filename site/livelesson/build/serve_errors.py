"""Shows a failed rebuild of `mkdocs serve` in the browser.

MkDocs reports one in the terminal alone, and holds every request until a later rebuild succeeds.
"""

import logging
import os
from collections.abc import Mapping
from html import escape
from logging.handlers import BufferingHandler
from pathlib import Path
from sys import maxsize

from mkdocs.exceptions import Abort, MkDocsException
from mkdocs.livereload import LiveReloadServer

log = logging.getLogger("mkdocs.plugins.livelesson")

_PAGE = """<!doctype html>
<html><head><meta charset="utf-8"><title>{heading}</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,"><style>
main {{ max-width: 50rem; margin: 2rem auto; padding: 0 1rem; font-family: system-ui, sans-serif }}
pre {{ padding: 1rem; border-inline-start: 4px solid #d33; white-space: pre-wrap; overflow-wrap: anywhere }}
</style></head>
<body><main role="alert"><h1>{heading}</h1><pre>{causes}</pre><p>{advice}</p></main></body></html>
"""


def show_failed_rebuilds(server: LiveReloadServer, text: Mapping[str, str]) -> None:
    """A rebuild that fails puts its errors in place of every page, and then counts as done."""
    build, site_dir = server.builder, Path(server.root)

    def rebuild() -> None:
        # The build starts by emptying the folder, and a tab may be open at any of these.
        pages = {*site_dir.rglob("*.html"), site_dir / "index.html", site_dir / "404.html"}
        logged = BufferingHandler(maxsize)
        logged.setLevel(logging.WARNING)
        logging.getLogger("mkdocs").addHandler(logged)
        try:
            build()
        except Exception as error:
            causes = _causes(error, logged.buffer)
            log.error(f"The rebuild failed: {error}", exc_info=not isinstance(error, MkDocsException))
            parts = {"heading": text["build.failed"], "causes": causes, "advice": text["build.mend"]}
            html = _PAGE.format_map({name: escape(part) for name, part in parts.items()})
            for path in pages | set(site_dir.rglob("*.html")):
                _replace(path, html)
        finally:
            logging.getLogger("mkdocs").removeHandler(logged)

    server.builder = rebuild


def _causes(error: BaseException, records: list[logging.LogRecord]) -> str:
    """MkDocs logs what is wrong, unless it has logged the same before, and then raises a bare `Abort`."""
    while isinstance(error, Abort) and error.__context__:
        error = error.__context__
    # Warnings are the cause only under `strict`, where they come without an error.
    errors = [record for record in records if record.levelno >= logging.ERROR]
    summary = str(error) if isinstance(error, MkDocsException) else f"{type(error).__name__}: {error}"
    return "\n\n".join(dict.fromkeys([*(record.getMessage() for record in errors or records), summary]))


def _replace(page: Path, html: str) -> None:
    if not page.is_dir():
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_bytes(html.encode(errors="replace"))
        mark_outdated(page)


def mark_outdated(page: Path) -> None:
    """Make `--dirty` build this page again. It skips one that is newer than its source."""
    os.utime(page, (0, 0))
