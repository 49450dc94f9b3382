"""Translates IPython's magics, shell lines and `name?` into Python, or says that it cannot."""

import posixpath
import re
import shlex
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from textwrap import dedent, indent
from urllib.parse import unquote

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
_ADD_METHOD_TO = """\
def add_method_to(cls):
    \"""Makes a class statement add its methods to cls, instead of making a new class.\"""

    def add(addition):
        for name, member in vars(addition).items():
            if callable(member) or isinstance(member, (property, classmethod)):
                setattr(cls, name, member)
        return cls

    return add"""


@dataclass
class Translation:
    source: str
    #: Names that an untranslated line would have set.
    lost: set[str] = field(default_factory=set)
    #: Files that the cell writes with `%%writefile`.
    written: dict[str, str] = field(default_factory=dict)
    #: The addresses that `wget` and `curl` fetch, each with its file's name.
    downloads: dict[str, str] = field(default_factory=dict)
    #: The packages that it asks pip for. Some are never imported, as pandas uses openpyxl.
    installed: list[str] = field(default_factory=list)
    #: The error that `%%expect` names.
    raises: str = ""
    #: Code that must run once, before the first cell that needs it.
    set_up: str = ""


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
    elif name and name not in ("expect", "expect_error", "add_method_to", "add_to"):
        return None
    lost = set(re.findall(r"(?<![\w-])\w+", arguments)) if name == "capture" else set()
    # IPython forgives a cell that is indented as a whole.
    lines = list(_logical_lines(dedent(body) if body[:1].isspace() else body))
    # IPython takes `ls` for a command only as a whole cell, and only if no variable has that name.
    may_be_unmarked = len(lines) == 1 and lines[0].partition(" ")[0] not in variables
    result = Translation("", lost, installed=installed_by(body), raises=arguments if name == "expect" else "")
    result.source = "\n".join(_line(line, may_be_unmarked, result, note) for line in lines)
    if name in ("add_method_to", "add_to"):
        note(f"%%{name} is now a decorator, which a hidden cell defines.")
        methods = indent(result.source.strip("\n"), "    ")
        result.source, result.set_up = (
            f"@add_method_to({arguments})\nclass {arguments}:\n{methods}",
            _ADD_METHOD_TO,
        )
    return result


def installed_by(source: str) -> list[str]:
    """The packages that a cell asks pip or conda for."""
    lines = [line.partition(" install ")[2] for line in source.split("\n") if _INSTALLING.search(line)]
    return re.findall(r"""(?:^|\s)["']?([A-Za-z0-9][\w.-]*)(?![\w./:+-])""", " ".join(lines))


def file_name_of(address: str) -> str:
    return posixpath.basename(unquote(re.split("[?#]", address)[0]))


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


def _line(line: str, may_be_unmarked: bool, result: Translation, note: Note) -> str:
    text = line.strip()
    margin = line[: len(line) - len(line.lstrip())]
    # nose cannot be imported since Python 3.12. Its assertions were unittest's, under other names.
    if nose := re.fullmatch(r"from nose\.tools import ((?:assert_\w+,? *)+)", text):
        note("nose's assertions now come from unittest.")
        names = re.findall(r"\w+", nose[1])
        methods = [
            re.sub(r"_(.)", lambda it: it[1].upper(), name).replace("Equals", "Equal") for name in names
        ]
        lines = [
            f"{name} = unittest.TestCase().{method}" for name, method in zip(names, methods, strict=True)
        ]
        return indent("\n".join(["import unittest", *lines]), margin)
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
        result.lost.update(re.findall(r"\w+", command["names"]))
    if command and (downloads := _downloads(command["rest"])):
        result.downloads |= downloads
        note(f"`{shown}` is now a comment, since the file is there from the start.")
    elif _INSTALLING.search(shown):
        note(f"`{shown}` is now a comment: a lesson names what it needs in `packages`.")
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
    match [word for word in _words(f"{magic or ''} {rest}") if word not in ("-o", "-q", "-qq", "-n", "-p")]:
        case ["unzip", archive]:
            return f"import shutil\nshutil.unpack_archive({archive!r})"
        case ["unzip", archive, "-d", folder]:
            return f"import shutil\nshutil.unpack_archive({archive!r}, {folder!r})"
        case ["mkdir", folder]:
            return f"import os\nos.makedirs({folder!r}, exist_ok=True)"
    return None


def _words(command: str) -> list[str]:
    """None at all for a command that has variables, or is more than one."""
    try:
        return [] if re.search(r"[$|;{]|&&", command) else shlex.split(command.replace("\\\n", " "), True)
    except ValueError:
        return []


def _downloads(command: str) -> dict[str, str]:
    program, *words = _words(command) or [""]
    addresses = [word for word in words if re.match("https?://", word)]
    if program not in ("wget", "curl"):
        return {}
    after = dict(pairwise(words))
    name = after.get("-O") if program == "wget" else after.get("-o") or after.get("-Lo") or after.get(">")
    return {it: name or posixpath.join(after.get("-P", ""), file_name_of(it)) for it in addresses}
