import os
import shlex
from pathlib import Path

import click

from livelesson.commands import CONFIG_NAMES


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Make a starter course in DIR. No file is overwritten."""
    from livelesson.scaffold.new_files import write_new
    from livelesson.scaffold.starter import starter_files

    if any((folder / name).exists() for name in CONFIG_NAMES):
        raise click.ClickException(
            f'{folder} already holds a site. Choose another folder, or add "livelesson" to its plugins.'
        )
    write_new(starter_files(folder), "Choose another folder, or move what is in the way.")
    path = os.path.join(os.curdir, folder) if str(folder).startswith("-") else str(folder)  # noqa: PTH118
    quoted = f'"{path}"' if os.name == "nt" else shlex.quote(path)
    click.echo(
        f"Made a course in {click.format_filename(folder)}. To see it:\n\n"
        f"    cd {click.format_filename(quoted)}\n    mkdocs serve\n\n"
        "Then edit lessons/first-lesson.md. README.md says how to test and publish the course."
    )
