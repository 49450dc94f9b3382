"""`dbm`, which `shelve` needs and Pyodide leaves out. Its files are those of Python's `dbm.sqlite3`."""

import sqlite3
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from os import PathLike, fsdecode
from pathlib import Path
from typing import Any

__all__ = ["error", "open", "whichdb"]

Name = str | bytes | PathLike[str]
MODES = {"r": "ro", "w": "rw", "c": "rwc", "n": "rwc"}
TABLE = "CREATE TABLE IF NOT EXISTS Dict (key BLOB UNIQUE NOT NULL, value BLOB NOT NULL)"
THE_KEY = "key = CAST(? AS BLOB)"


class error(OSError):
    __module__ = "dbm"


class Database(MutableMapping[Any, Any]):
    """Takes text or bytes, and gives bytes."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as cause:
            raise error(str(cause)) from None

    def __getitem__(self, key: Any) -> Any:
        for (value,) in self._run(f"SELECT value FROM Dict WHERE {THE_KEY}", key):
            return value
        raise KeyError(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._run("REPLACE INTO Dict VALUES (CAST(? AS BLOB), CAST(? AS BLOB))", key, value)

    def __delitem__(self, key: Any) -> None:
        if not self._run(f"DELETE FROM Dict WHERE {THE_KEY} RETURNING 1", key):
            raise KeyError(key)

    def __iter__(self) -> Iterator[bytes]:
        return (key for (key,) in self._run("SELECT key FROM Dict"))

    def __len__(self) -> int:
        return int(self._run("SELECT COUNT(*) FROM Dict")[0][0])

    def keys(self) -> Any:
        return list(self)

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open(file: Name, flag: str = "r", mode: int = 0o666) -> Database:
    """Open a database: "r" to read, "w" to write, "c" to create it if need be, "n" to start afresh."""
    if flag not in MODES:
        raise ValueError(f"Flag must be one of 'r', 'w', 'c', or 'n', not {flag!r}")
    path = Path(fsdecode(file)).absolute()
    if flag == "n":
        path.unlink(missing_ok=True)
    if flag in "cn":
        path.touch(mode)
    elif not path.exists():
        raise error("db file doesn't exist; use 'c' or 'n' flag to create a new db")
    database = Database(
        sqlite3.connect(f"{path.as_uri()}?mode={MODES[flag]}", isolation_level=None, uri=True)
    )
    if flag != "r":
        database._run(TABLE)
    return database


def whichdb(filename: Name) -> str | None:
    """The module that made this file: an empty string if that is unknown, and None if it cannot be read."""
    with suppress(OSError), Path(fsdecode(filename)).open("rb") as file:
        return "dbm.sqlite3" if file.read(16) == b"SQLite format 3\0" else ""
    return None
