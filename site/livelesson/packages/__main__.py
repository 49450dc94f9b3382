"""`python -m livelesson.packages` fills the cache with the wheels that livelesson.lock names."""

import sys
from pathlib import Path

from livelesson.errors import LessonError
from livelesson.packages.lock import read_lock
from livelesson.packages.slim import shipped_form
from livelesson.packages.sources import Sources
from livelesson.packages.wheel import PackageError
from livelesson.runtime.assets import pack

try:
    for pin in read_lock(Path.cwd()).values():
        pack(shipped_form(Sources(Path.cwd()).pinned(pin)))
except (LessonError, PackageError, ChildProcessError) as error:
    sys.exit(str(error))
