"""Translates IPython's magics, shell lines and `name?` into Python, or says that it cannot."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from textwrap import dedent

from livelesson.markdown.python_source import COMMENT_OR_STRING, parse, string_literal

Note = Callable[[str], None]

PROSE_MAGICS = ("markdown", "html", "latex")
_TIMERS = ("time", "timeit", "prun")
_SETTINGS = ("matplotlib", "config", "load_ext", "reload_ext", "autoreload", "xmode", "precision", "pprint")
_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)[ \t]*(.*)\n?")
_OPTIONS = re.compile(r"^(?:-[nrpsl][ \t]*\w+[ \t]+|-[tcqo]+[ \t]+|-[nrp][ \t]*\w+$)*")
_COMMAND = re.compile(r"(?:(?P<names>\w[\w, ]*?) *= *)?(?:!+|%(?P<magic>\w+) *)(?P<rest>.*)", re.DOTALL)
# IPython takes these without their mark.
_UNMARKED = re.compile(
    r"(?:pip3?|conda) +install .*|(?:ls|pwd)|(?:ls|cd|cat|mkdir|rm) +(?:-?[A-Za-z]|[.~]).*"
)
_INSTALLING = re.compile(r"\b(pip3?|conda|mamba)\b.* install ")
_HELP = re.compile(r"\?{1,2} *([\w.%*]+)|([\w.%*]+)\?{1,2}")
_TOKENS = re.compile(COMMENT_OR_STRING + r"| \\\n | [(\[{}\])\n]", re.VERBOSE)
_WHOLE_LINE = re.compile(r"(?:\\\n|.)*")


@dataclass
class Translation:
    source: str
    #: Names that an untranslated line would have set.
    lost: set[str] = field(default_factory=set)
    #: Files that the cell writes with `%%writefile`.
    written: dict[str, str] = field(default_factory=dict)


def cell_magic(source: str) -> tuple[str, str, str]:
    """Its name, its arguments and the cell's body. The name is empty for a cell of Python."""
    found = _CELL_MAGIC.match(source)
    return (found[1].lower(), found[2].strip(), source[found.end() :]) if found else ("", "", source)


def only_sets_up(source: str) -> bool:
    """Whether each line is a comment, configures Jupyter or installs a package."""
    idle = re.compile(rf"#|$|%({'|'.join(_SETTINGS)})\b")
    return all(idle.match(line.strip()) or _INSTALLING.search(line) for line in source.split("\n"))


def translate(source: str, note: Note, variables: Container[str] = ()) -> Translation | None:
    """None for a cell that is not Python. `variables` are those that earlier cells set."""
    name, arguments, body = cell_magic(source)
    if name in ("writefile", "file") and (path := arguments.removeprefix("-a ").strip(" '\"")):
        mode, text = "a" if arguments.startswith("-a ") else "w", body + "\n"
        note(f"%%{name} is now Python that writes {path}.")
        return Translation(
            f'with open({path!r}, "{mode}") as file:\n    file.write({string_literal(text)})',
            written={path: text},
        )
    if name in _TIMERS:
        note(f"%%{name} is gone: the cell runs once, and is not timed.")
        body = "\n".join(filter(None, [_OPTIONS.sub("", arguments), body]))
    elif name == "capture":
        note("%%capture is gone, so the cell's output is shown.")
    elif name:
        return None
    lost = set(re.findall(r"(?<![\w-])\w+", arguments)) if name == "capture" else set()
    # IPython forgives a cell that is indented as a whole.
    lines = list(_logical_lines(dedent(body) if body[:1].isspace() else body))
    # IPython takes `ls` for a command only as a whole cell, and only if no variable has that name.
    may_be_unmarked = len(lines) == 1 and lines[0].partition(" ")[0] not in variables
    return Translation("\n".join(_line(line, may_be_unmarked, lost, note) for line in lines), lost)


def _logical_lines(source: str) -> Iterator[str]:
    """A `%` inside brackets or a string starts no magic."""
    start = 0
    while start <= len(source):
        line = _WHOLE_LINE.match(source, start)
        end = line.end() if line else start
        if not _COMMAND.fullmatch(source[start:end].strip()):
            depth, end = 0, len(source)
            for token in _TOKENS.finditer(source, start):
                depth += (token[0] in "([{") - (token[0] in ")]}")
                if token[0] == "\n" and depth <= 0:
                    end = token.start()
                    break
        yield source[start:end]
        start = end + 1


def _line(line: str, may_be_unmarked: bool, lost: set[str], note: Note) -> str:
    text = line.strip()
    margin = line[: len(line) - len(line.lstrip())]
    asked = _HELP.fullmatch(text)
    unmarked = _UNMARKED.fullmatch(text) and (may_be_unmarked or isinstance(parse(text), SyntaxError))
    command = _COMMAND.fullmatch(f"!{text}" if unmarked else text)
    if not asked and not command:
        return line
    shown = " ".join(text.replace("\\\n", " ").split())
    python = _help(asked[1] or asked[2]) if asked else command and _python(command)
    if python:
        note(f"`{shown}` is now `{python.replace(chr(10), '; ')}`.")
        return "\n".join(margin + each for each in python.split("\n"))
    if command and command["names"]:
        lost.update(re.findall(r"\w+", command["names"]))
    if _INSTALLING.search(shown):
        note(f"`{shown}` is now a comment. If no cell imports a package, add it to `packages` yourself.")
    elif only_sets_up(text):
        note(f"`{shown}` only sets up Jupyter, and is now a comment.")
    else:
        note(f"`{shown}` cannot run in a browser, and is now a comment.")
    return f"{margin}pass  # {shown}" if margin else f"# {shown}"


def _help(name: str) -> str | None:
    return f"help({name})" if all(part.isidentifier() for part in name.split(".")) else None


def _python(command: re.Match[str]) -> str | None:
    magic, rest = command["magic"], command["rest"].strip()
    if command["names"]:
        return f"{command['names']} = {rest}" if magic == "time" else None
    if magic in _TIMERS:
        return _OPTIONS.sub("", rest)
    if magic == "pylab":
        return "import numpy as np\nimport matplotlib.pyplot as plt\nfrom pylab import *"
    if magic in ("env", "set_env") and (setting := re.fullmatch(r"(\w+)[= ]+(.*)", rest)):
        return f"import os\nos.environ[{setting[1]!r}] = {setting[2]!r}"
    if magic == "run" and re.fullmatch(r"[^\s\"]+\.py", rest):
        return f"exec(open({rest!r}).read())"
    return None
