"""Shows values in a cell's output."""

# ruff: noqa: F401

from _livelesson.compat.ipython import displayer as _displayer
from _livelesson.compat.ipython import publish_display_data, set_matplotlib_formats
from _livelesson.output.display import DisplayHandle, clear_output, display, update_display
from _livelesson.output.media import (
    HTML,
    JSON,
    SVG,
    Audio,
    Code,
    DisplayObject,
    IFrame,
    Image,
    Javascript,
    Latex,
    Markdown,
    Math,
    Pretty,
    Video,
    VimeoVideo,
    YouTubeVideo,
)

display_html = _displayer("text/html")
display_javascript = _displayer("application/javascript")
display_jpeg = _displayer("image/jpeg")
display_json = _displayer("application/json")
display_latex = _displayer("text/latex")
display_markdown = _displayer("text/markdown")
display_png = _displayer("image/png")
display_pretty = _displayer("text/plain")
display_svg = _displayer("image/svg+xml")
