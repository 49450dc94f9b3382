"""What one run of a cell left behind."""

from dataclasses import dataclass, field
from typing import Any

from ..host import Json


@dataclass
class Outcome:
    source: str
    filename: str
    variables: dict[str, Any]
    printed: str = ""
    charts: list[Json] = field(default_factory=list)
    value: object = None
    error: BaseException | None = None

    @property
    def exited(self) -> bool:
        """Whether the code chose to end, with no failure to report."""
        return isinstance(self.error, SystemExit) and self.error.code in (None, 0)
