"""The table of interface text. The page receives it whole; `mkdocs.yml` can replace any entry."""

import tomllib
from functools import cache
from pathlib import Path

_ENGLISH = Path(__file__).parent / "en"


@cache
def default_text() -> dict[str, str]:
    """Every entry in English, keyed as `section.name`."""
    return {
        f"{section}.{name}": entry
        for path in sorted(_ENGLISH.glob("*.toml"))
        for section, entries in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for name, entry in entries.items()
    }
