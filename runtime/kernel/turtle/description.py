"""A scene in words, for those who cannot see it."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from .items import Dot, Fill, Line, Stamp, Text
from .scene import Scene

if TYPE_CHECKING:
    from ..protocol import Phrase

MOST_COLORS = 6
MOST_CHARACTERS = 300


def describe(scene: Scene) -> list[Phrase]:
    items = [item for item in scene.items.values() if not isinstance(item, Fill) or item.points]
    kinds = Counter(map(type, items))
    looks = [look for turtle in scene.turtles.values() if (look := turtle())]
    colors = Counter(item.paint.given for item in items if item.paint.given)
    facts: dict[str, str | float] = {
        "lines": sum(len(item.points) - 1 for item in items if isinstance(item, Line)),
        "fills": kinds[Fill],
        "dots": kinds[Dot] + kinds[Stamp],
        "colors": ", ".join(name for name, _ in colors.most_common(MOST_COLORS)),
        "text": " ".join(item.text for item in items if isinstance(item, Text))[:MOST_CHARACTERS],
        "turtles": ", ".join("({:z.0f}, {:z.0f})".format(*look.position) for look in looks[:MOST_COLORS]),
    }
    return [{"key": f"turtle.{name}", "values": {"value": value}} for name, value in facts.items() if value]
