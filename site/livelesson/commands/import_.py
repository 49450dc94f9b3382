from pathlib import Path

import click

from livelesson.commands import config_option


def page_name(_context: click.Context, _option: click.Parameter, page: Path) -> Path:
    if page.suffix != ".md":
        raise click.BadParameter(f'"{page}" must end in .md.')
    return page


@click.command("import")
@click.argument(
    "notebook", metavar="NOTEBOOK.ipynb", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "-o",
    "--output",
    "page",
    required=True,
    metavar="PAGE.md",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=page_name,
    help="The lesson to write. Its pictures and data go beside it.",
)
@config_option(required=False)
def command(notebook: Path, page: Path, config_file: Path | None) -> None:
    """Turn a Jupyter notebook into a lesson. No file is overwritten."""
    from livelesson.locales.printable import printable
    from livelesson.notebooks.advice import course_advice
    from livelesson.notebooks.importing import import_notebook
    from livelesson.scaffold.new_files import write_new

    imported = import_notebook(notebook, page)
    advice = list(course_advice(page, imported.markdown, config_file)) if config_file else []
    companions = {page.parent / name: data for name, data in imported.files.items()}
    # Lessons may share a file.
    fresh = {
        path: data for path, data in companions.items() if not path.is_file() or path.read_bytes() != data
    }
    write_new({**fresh, page: imported.markdown.encode(errors="replace")}, "Choose another place with -o.")
    lines = [f"{notebook}, cell {number}: {note}" for number, note in imported.notes]
    lines += [""] * bool(lines) + [f"Wrote {path}" for path in (page, *fresh)]
    if imported.packages:
        lines.append(f"Its packages: {', '.join(imported.packages)}")
    lines += [
        *advice,
        "The build runs its cells for new outputs. Read it in `mkdocs serve`, then run `livelesson test`.",
    ]
    click.echo(printable("\n".join(lines)))
