"""Lets a function under `functools.cache` or `lru_cache` recurse as deeply as on a laptop.

The cache is written in C, and each call from C into Python takes space on the browser's small stack.
Calls from Python to Python take none. So the cache is kept, but is never left to call the function.
"""

from collections.abc import Callable
from sys import getrecursionlimit, setrecursionlimit
from typing import Any

from ..internals.cpython import wrap_lru_cache


class Miss(Exception):
    """The cache has no value for these arguments."""


def patch_lru_cache(is_learners: Callable[[str], bool]) -> None:
    def make_wrapper(in_c: Any, function: Any, *settings: Any) -> Any:
        code = getattr(function, "__code__", None)
        if code and is_learners(code.co_filename):
            return cached_in_python(function, lambda supply: in_c(supply, *settings))
        return in_c(function, *settings)

    wrap_lru_cache(make_wrapper)


def cached_in_python(function: Callable[..., Any], make_cache: Callable[[Any], Any]) -> Any:
    computed: list[object] = []
    stores = 0

    def supply(*arguments: Any, **named: Any) -> object:
        nonlocal stores
        if not computed:
            raise Miss
        stores += 1
        return computed.pop()

    cache = make_cache(supply)

    def wrapper(*arguments: Any, **named: Any) -> Any:
        try:
            return cache(*arguments, **named)
        except Miss:
            pass
        # This frame must not count towards the limit.
        setrecursionlimit(getrecursionlimit() + 1)
        try:
            value = function(*arguments, **named)
        finally:
            setrecursionlimit(getrecursionlimit() - 1)
        computed[:] = [value]
        try:
            cache(*arguments, **named)
        finally:
            computed.clear()
        return value

    def cache_info() -> Any:
        """Storing a value counted as a second miss."""
        info = cache.cache_info()
        return info._replace(misses=info.misses - stores)

    def cache_clear() -> None:
        nonlocal stores
        stores = 0
        cache.cache_clear()

    vars(wrapper).update(cache_info=cache_info, cache_clear=cache_clear)
    return wrapper
