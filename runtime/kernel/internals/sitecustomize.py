"""Python runs this as it starts, before Pyodide's own imports, which it makes quicker."""

import sys
import zipimport

SUFFIXES = ("/__init__.pyc", "/__init__.py", ".pyc", ".py")


def get_filename(self: zipimport.zipimporter, fullname: str) -> str:
    """The original reads and compiles the module to name its file, so each import does that work twice."""
    stem = self.prefix + fullname.rpartition(".")[2]
    for suffix in SUFFIXES:
        if stem + suffix in self._get_files():  # type: ignore[attr-defined]
            return f"{self.archive}/{stem}{suffix}"
    raise zipimport.ZipImportError(f"can't find module {fullname!r}", name=fullname)


def colours(name: str) -> object:
    """Stands in for `_colorize`, which is slow to import and is first used when an error is reported."""
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(__import__("_colorize"), name)


def finish() -> None:
    """From now on, an import of either module gets the real one."""
    del sys.modules["_colorize"], sys.modules["ssl"]


zipimport.zipimporter.get_filename = get_filename  # type: ignore[method-assign]
sys.modules["_colorize"] = type(sys)("_colorize")
vars(sys.modules["_colorize"])["__getattr__"] = colours
# asyncio does without TLS if it cannot import this. A browser gives Python no sockets to use it on.
sys.modules["ssl"] = None  # type: ignore[assignment]
