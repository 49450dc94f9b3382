"""Undoes what themes do by default that a lesson cannot afford: other hosts, and storage."""

import re
from collections.abc import Iterable

from livelesson.build.offline_search import guard_search, write_search_script
from livelesson.build.project import Project

_GOOGLE_FONTS = re.compile(
    r"<link\s[^>]*https://fonts\.(?:googleapis\.com/css\?[^>]*display=fallback|gstatic\.com)[^>]*>"
)
_REPOSITORY_FACTS = re.compile(r'(class="?md-source"?) data-md-component="?source"?')
_DARK_MODE_SCRIPT = re.compile(r'<script src="?[./\w-]*js/darkmode\.js')
_SEARCH_SHIM = re.compile(r'<script src="?https://unpkg\.com/iframe-worker/shim[^>]*></script>')
_STORAGE_SCRIPT = re.compile(r"<script>__md_scope=.*?(?=</script>)", re.DOTALL)
_DIAGRAM = re.compile(r'<(?:pre|div) class=(?:"mermaid"|mermaid\b)')

# Touching storage throws in a sandboxed frame, or where cookies are blocked.
_STORAGE_GUARD = (
    ";[__md_get,__md_set]=[__md_get,__md_set]"
    ".map(use=>(...given)=>{try{return use(...given)}catch{return null}})"
)

# The dark mode of MkDocs' own theme switches these two, and breaks without them.
_HIGHLIGHTER_STAND_INS = '<style id="hljs-light"></style><style id="hljs-dark"></style>'
# Its script also dies without the search dialog, which a site with no search plugin lacks.
_KEYS_DIALOG = re.compile(r'<div [^>]*id="?mkdocs_keyboard_modal')
_SEARCH_STAND_IN = (
    '<div id="mkdocs_search_modal" hidden><div id="mkdocs-search-results"></div></div>'
    '<script>mkdocs_search_modal.addEventListener("show.bs.modal",event=>event.preventDefault())</script>'
)

DIAGRAM_FAULT = (
    "To draw this page's Mermaid diagram, the theme would fetch a script from unpkg.com. "
    "List mermaid.min.js under extra_javascript in mkdocs.yml: your own copy, or an address you choose."
)


def offline_search(pages: Iterable[str], project: Project) -> str | None:
    """Our own script for search in a folder, if the theme's `offline` plugin has asked for its shim."""
    asked = any(_SEARCH_SHIM.search(html) for html in pages)
    return write_search_script(project.site_dir) if asked else None


def tame(html: str, project: Project, search: str | None) -> str:
    if not project.chose_fonts:
        html = _GOOGLE_FONTS.sub("", html)
    html = _SEARCH_SHIM.sub(f'<script src="{search}"></script>' if search else "", html)
    html = _STORAGE_SCRIPT.sub(lambda script: script[0] + _STORAGE_GUARD, html, count=1)
    if "hljs-light" not in html:
        html = _DARK_MODE_SCRIPT.sub(lambda script: _HIGHLIGHTER_STAND_INS + script[0], html, count=1)
    if "mkdocs_search_modal" not in html:
        html = _KEYS_DIALOG.sub(lambda dialog: _SEARCH_STAND_IN + dialog[0], html, count=1)
    if not project.settings.repository_facts:
        html = _REPOSITORY_FACTS.sub(r"\1", html)
    return html if search or project.scripts_only else guard_search(html)


def lacks_mermaid(html: str) -> bool:
    """Whether the theme would go to its own choice of host for a diagram's script."""
    return (
        "mermaid" in html
        and "__md_scope" in html
        and bool(_DIAGRAM.search(html))
        and not re.search(r"<script[^>]*mermaid", html, re.IGNORECASE)
    )
