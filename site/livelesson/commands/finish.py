"""`livelesson finish`: the MkDocs plugin's last step, for Zensical, which does not load the plugin."""

import logging
from pathlib import Path

import click

from livelesson.commands import CONFIG_NAMES, config_option


@click.command()
@config_option(["zensical.toml", *CONFIG_NAMES])
@click.pass_context
def command(context: click.Context, config_file: Path) -> None:
    """Run the cells of a site that `zensical build` has just made, and add the runtime to it."""
    from contextlib import closing

    from livelesson.build.finish import Finisher
    from livelesson.build.raw_config import written_project

    project = written_project(config_file)
    log, progress = logging.getLogger("mkdocs.plugins.livelesson"), logging.StreamHandler()
    log.setLevel(logging.INFO)
    log.addHandler(progress)
    context.call_on_close(lambda: log.removeHandler(progress))
    with closing(Finisher()) as finisher:
        if not any("<ll-draft " in html for html in finisher.read_pages(project).values()):
            raise click.ClickException(
                f"{project.site_dir} has no pages to finish. "
                'List "livelesson" under markdown_extensions, and run `zensical build` first.'
            )
        finisher.finish(project)
        finished = finisher.conclude()
    if finished.problems:
        raise click.ClickException(finished.report())
    click.echo(f"Finished {project.site_dir}")
