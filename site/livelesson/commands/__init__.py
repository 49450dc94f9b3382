"""One module for each subcommand, holding it as `command`. A keyword takes a trailing underscore.

`--help` imports them all, so each leaves its slow imports until it runs.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml")

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def config_option(names: Sequence[str] = CONFIG_NAMES, *, required: bool = True) -> Decorator:
    """Gives a command `config_file`: the file named, or the first of `names` in that folder or this one."""
    wanted = " or ".join(name for name in names if name != "mkdocs.yaml")

    def find(_context: click.Context, _option: click.Parameter, given: Path | None) -> Path | None:
        if given and not given.is_dir():
            return given
        folder = given or Path.cwd()
        found = next((folder / name for name in names if (folder / name).is_file()), None)
        if not found and (given or required):
            advice = "Run this in the course's folder, or name the file with -f."
            raise click.ClickException(f"There is no {wanted} in {folder}. {advice}")
        return found

    return click.option(
        "-f",
        "--config-file",
        metavar="FILE",
        type=click.Path(exists=True, resolve_path=True, path_type=Path),
        callback=find,
        help=f"The course's {wanted}, if it is not in the current folder.",
    )
