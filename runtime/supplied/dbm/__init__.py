"""Simple databases of keys and values, kept in a file by SQLite."""

from _livelesson.compat.dbm import *  # noqa: F403
