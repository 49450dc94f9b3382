"""`python -m livelesson.packages` fills the cache with the wheels that livelesson.lock names."""

import sys
from pathlib import Path

from ..assets import pack
from ..errors import LessonError
from .lock import read_lock
from .slim import shipped_form
from .sources import Sources
from .wheel import PackageError

try:
    for pin in read_lock(Path.cwd()).values():
        pack(shipped_form(Sources(Path.cwd()).pinned(pin)))
except (LessonError, PackageError, ChildProcessError) as error:
    sys.exit(str(error))
