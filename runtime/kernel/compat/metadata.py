"""Lets `importlib.metadata` find a page's package that no cell has imported yet."""

from __future__ import annotations

import re
from collections.abc import Callable
from types import ModuleType
from typing import TYPE_CHECKING

from ..patching import wrap

if TYPE_CHECKING:
    from ..execution.environment import Environment


def adapt(module: ModuleType, environment: Environment) -> None:
    def distribution(original: Callable[[str], object], distribution_name: str) -> object:
        packages = environment.packages
        if wheel := packages.wheels.get(re.sub(r"[-_.]+", "-", str(distribution_name)).lower()):
            for name in wheel["imports"][:1]:
                packages.provide(name)
        return original(distribution_name)

    wrap(module, "distribution", distribution)
