"""Refuses to start programs with a true cause. Emscripten would blame the program's format."""

from typing import NoReturn

from ..errors.rules import explained


def refuse(environment: object, original: object, *arguments: object) -> NoReturn:
    name = f"os.{getattr(original, '__name__', '')}"
    raise explained(OSError("processes are not available"), "processes", module=name)


execv = execve = fork = refuse
