"""The manual names what there is, and nothing else."""

import re
import shlex

import click
import pytest
from markdown.extensions.toc import slugify

from livelesson import testing
from livelesson.cli import main
from manual import CONFIG, PAGES, PATHS, ROOT


def commands(command=main, words=("livelesson",)):
    """Each command's context, by the words that call it."""
    context = click.Context(command)
    is_group = isinstance(command, click.Group)
    found = {words: context} if command.params or not is_group else {}
    for name in command.list_commands(context) if is_group else []:
        found |= commands(command.get_command(context, name), (*words, name))
    return found


def test_the_reference_has_exactly_the_commands_and_options_that_there_are():
    sections = re.findall(r"^## `(.*?)`\n(.*?)(?=^## |\Z)", PAGES["commands.md"], re.DOTALL | re.MULTILINE)
    written = {
        heading: {
            (option.replace("`", "").replace("\\", ""), meaning.startswith("Required."))
            for option, meaning in re.findall(r"^\| (`-.*?`) \| (.*)", body, re.MULTILINE)
        }
        for heading, body in sections
    }
    real = {}
    for words, context in commands().items():
        arguments = [each.metavar for each in context.command.params if isinstance(each, click.Argument)]
        options = [each for each in context.command.params if isinstance(each, click.Option)]
        real[" ".join([*words, *arguments])] = {
            (it.get_help_record(context)[0], it.required) for it in options
        }
    assert written == real


def test_every_command_line_in_the_manual_has_real_options():
    lines = [
        line
        for text in PAGES.values()
        for line in re.findall(r"(?m)(?:^|`)(livelesson [a-z]+ [^`\n]*-[^`\n]*)", text)
    ]
    assert len(lines) > 5
    for words in map(shlex.split, lines):
        known = commands()
        name = tuple(words[:3]) if tuple(words[:3]) in known else tuple(words[:2])
        known[name].command.make_parser(known[name]).parse_args(words[len(name) :])


def test_the_page_object_has_every_name_that_the_manual_gives_it():
    rows = re.findall(r"^\| `([A-Z]\w+)` \|(.*)", PAGES["testing.md"], re.MULTILINE)
    assert len(rows) == 6
    assert [name for name in testing.__all__ if not re.search(rf"`{name}[`(]", PAGES["testing.md"])] == []
    for owner, row in rows:
        described = getattr(testing, owner)
        names = {*dir(described), *described.__init__.__code__.co_names}
        assert set(re.findall(r"`(\w+)`", row)) <= names, owner


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^(```+).*?^\1$|`[^`\n]*`", "", PAGES[page])
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = PATHS[page].parent / (path or page)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", PAGES[target.name])
            assert anchor in [slugify(heading, "-") for heading in headings], path


def test_every_source_file_that_the_manual_names_exists():
    named = re.findall(r"`((?:site/livelesson|runtime|tools|tests)/[\w./-]*)`", "".join(PAGES.values()))
    assert len(named) > 50
    assert [path for path in named if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("folder", ["runtime/worker/pyodide", "runtime/kernel/internals"])
def test_the_upgrade_table_has_every_file_that_is_set_apart_for_internals(folder):
    table = PAGES["maintainers.md"].partition("\n## Upgrading\n")[2]
    files = [path.name for path in (ROOT / folder).glob("[a-z]*.*")]
    assert files
    assert [name for name in files if f"`{folder}/{name}`" not in table] == []


def test_the_readme_and_the_menu_list_every_page():
    menu = CONFIG.read_text(encoding="utf-8")
    pages = [path.relative_to(ROOT / "docs").as_posix() for path in ROOT.glob("docs/**/*.md")]
    assert len(pages) == len(PAGES) - 1, "Two pages have the same file name."
    assert [page for page in pages if f" {page}\n" not in menu] == []
    assert [page for page in pages if f"(docs/{page})" not in PAGES["README.md"]] == []
