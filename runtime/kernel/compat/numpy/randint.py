"""`np.random.randint` takes `int` to mean `long`, and so would refuse a range past 2³¹."""

from functools import wraps
from types import ModuleType
from typing import Any

import numpy as np

from .internals import set_on_type


def install(module: ModuleType) -> None:
    native = module.RandomState.randint

    @wraps(native)
    def randint(self: Any, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        if dtype is not int:
            return native(self, low, high, size, dtype)
        drawn = native(self, low, high, size, np.int64)
        return int(drawn) if isinstance(drawn, np.generic) else drawn

    set_on_type(module.RandomState, "randint", randint)
    vars(module)["randint"] = module.mtrand.randint = module.mtrand._rand.randint
