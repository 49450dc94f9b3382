"""What `get_ipython()` gives a cell. Notebooks saved as scripts call it for each magic."""

import sys
from typing import Any

#: These only set up Jupyter, and a cell does without them.
SET_UP = {"matplotlib", "config", "load_ext", "reload_ext", "autoreload", "xmode"}


class Shell:
    def __repr__(self) -> str:
        return "<the page's stand-in for IPython>"

    @property
    def user_ns(self) -> dict[str, Any]:
        return vars(sys.modules["__main__"])

    def run_cell(self, source: str) -> None:
        if source.startswith("%"):
            self.magic(source)
        else:
            exec(source, self.user_ns)

    def run_line_magic(self, name: str, line: str = "") -> None:
        if name not in SET_UP:
            raise NotImplementedError(f"%{name} needs IPython, and this cell runs in plain Python.")

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        self.run_line_magic(f"%{name}")

    def magic(self, line: str) -> None:
        self.run_line_magic(line.lstrip("%").partition(" ")[0])

    def system(self, command: str) -> None:
        raise NotImplementedError(f"!{command} needs a shell, and a browser has none.")
