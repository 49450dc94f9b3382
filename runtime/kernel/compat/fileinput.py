"""An empty line ends typed input for `fileinput`, as it does for `for line in sys.stdin`."""

import sys
from functools import wraps
from types import ModuleType
from typing import Any


def adapt(module: ModuleType, environment: object) -> None:
    native = module.FileInput.__next__

    @wraps(native)
    def next_line(files: Any) -> Any:
        line = native(files)
        if line in ("\n", b"\n") and files.isstdin() and sys.stdin is sys.__stdin__:
            files.nextfile()
            return next(files)
        return line

    module.FileInput.__next__ = next_line
