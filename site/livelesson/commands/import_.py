from contextlib import closing
from pathlib import Path

import click
from click.core import ParameterSource

from livelesson.commands import CONFIG_NAMES, config_option


@click.command("import")
@click.argument("source", metavar="NOTEBOOK.ipynb|FOLDER", type=click.Path(exists=True, path_type=Path))
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="PAGE.md|DIR",
    type=click.Path(path_type=Path),
    help="The lesson to write, or for a folder, the course. Pictures and data go beside the pages.",
)
@click.option("--no-run", is_flag=True, help="Run no cell and download nothing.")
@config_option(required=False)
def command(source: Path, output: Path, no_run: bool, config_file: Path | None) -> None:
    """Turn a Jupyter notebook into a lesson, or a folder of them into a course. No file is overwritten."""
    from livelesson.build.raw_config import written_project
    from livelesson.notebooks.lessons import ADVICE, Lessons
    from livelesson.scaffold.new_files import refuse_taken, write_new
    from livelesson.scaffold.starter import LESSONS, course_files, course_title

    is_folder = source.is_dir()
    if is_folder == (output.suffix == ".md") or (output.exists() and output.is_dir() != is_folder):
        wanted = "be a folder, as a folder is imported" if is_folder else "end in .md"
        raise click.BadParameter(f'"{output}" must {wanted}.', param_hint="-o")
    if click.get_current_context().get_parameter_source("config_file") is ParameterSource.DEFAULT:
        config_file = _config_above(output) or config_file
    project = written_project(config_file) if config_file else None
    with closing(Lessons(project, run=not no_run)) as lessons:
        if not is_folder:
            refuse_taken([output], ADVICE)
            lessons.add_notebook(source, output)
        elif project and output.resolve() == project.folder.resolve():
            lessons.add_folder(source, project.docs_dir, course_title(output))
        elif project and output.resolve().is_relative_to(project.docs_dir.resolve()):
            lessons.add_folder(source, output, course_title(output))
        else:
            config_file = None
            # The trial run can take minutes, so this is not left until the end.
            refuse_taken(course_files(output, ""), ADVICE)
            lessons.add_folder(source, output / LESSONS, course_title(output))
            lessons.course = course_files(output, lessons.nav(output / LESSONS))
    write_new(lessons.new_files(), ADVICE)
    lessons.report(config_file)


def _config_above(output: Path) -> Path | None:
    """That of the course which the output is in."""
    folders = [output.resolve(), *output.resolve().parents]
    return next(
        (path for folder in folders for name in CONFIG_NAMES if (path := folder / name).is_file()), None
    )
