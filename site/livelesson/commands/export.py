from pathlib import Path
from urllib.parse import urlsplit

import click

from livelesson.commands import config_option


def zip_name(_context: click.Context, _option: click.Parameter, output: Path) -> Path:
    if output.suffix.lower() != ".zip":
        raise click.BadParameter(f'"{output}" must end in .zip.')
    return output


def web_address(_context: click.Context, _option: click.Parameter, address: str | None) -> str | None:
    if address is None:
        return None
    try:
        parts = urlsplit(address.strip())
    except ValueError as error:
        raise click.BadParameter(f'"{address}" is not an address: {error}.') from error
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise click.BadParameter(
            f'"{address}" is not the address of a site, such as https://example.org/course/.'
        )
    if parts.username or parts.password:
        raise click.BadParameter("Leave out the user name and password: every learner could read them.")
    return parts.geturl().removesuffix("index.html").rstrip("/").removesuffix("/assets/livelesson") + "/"


output_option = click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE.zip",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=zip_name,
    help="The zip to write.",
)


def announce(output: Path, advice: str) -> None:
    click.echo(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB). {advice}")


@click.group("export")
def command() -> None:
    """Make a zip of the course, for a folder or for an LMS."""


@command.command()
@output_option
@config_option()
def offline(output: Path, config_file: Path) -> None:
    """A folder that works with no server and no network."""
    from livelesson.export.offline import export_offline

    export_offline(config_file, output)
    announce(output, "Unzip it, then double-click index.html.")


@command.command()
@output_option
@click.option(
    "--edition",
    type=click.Choice(["1.2", "2004"]),
    default="1.2",
    show_default=True,
    help="More systems take 1.2; 2004 carries more of a learner's code between computers.",
)
@click.option("--page", metavar="PAGE.md", help="Export this page alone.")
@click.option(
    "--runtime-from",
    metavar="URL",
    callback=web_address,
    help="Leave Python out, and load it from where this course is published. For small upload limits.",
)
@config_option()
def scorm(output: Path, edition: str, page: str | None, runtime_from: str | None, config_file: Path) -> None:
    """A SCORM package that reports grades to an LMS."""
    from livelesson.export.scorm import export_scorm

    export_scorm(config_file, output, edition, page, runtime_from)
    advice = "Upload it to your LMS as it is, without unzipping."
    if runtime_from:
        advice += f" Keep this version of the course published at {runtime_from}"
        if runtime_from.startswith("http:"):
            advice += "\nAn LMS that uses https cannot load from an http address."
    announce(output, advice)
