"""The pages of the manual by file name, and the examples in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
CONFIG = ROOT / "tools/manual/mkdocs.yml"
PATHS = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}
PAGES = {name: path.read_text(encoding="utf-8") for name, path in PATHS.items()}


def examples(page, language):
    """A fence that is shown inside another belongs to that one."""
    fences = re.findall(r"^(```+)(\w*)[^\n`]*\n(.*?)^\1$", PAGES[page], re.DOTALL | re.MULTILINE)
    return [body for _, first_word, body in fences if first_word == language]
