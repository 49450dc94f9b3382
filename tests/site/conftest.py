import html
import json
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config

from livelesson.building import plugin_of
from livelesson.runtime.assets import Assets
from livelesson.runtime.sandbox import Sandbox

BARE_THEME = '<!doctype html><head><meta charset="utf-8"></head><body>{{ page.content }}</body>'


class CountingSandbox(Sandbox):
    def __init__(self):
        super().__init__(Assets())
        self.sources = []

    def run(self, request, seconds_per_cell):
        self.sources += [cell["source"] for cell in request["cells"]]
        return super().run(request, seconds_per_cell)


@dataclass
class Built:
    folder: Path
    site: dict
    problems: list[str]
    #: The source of each cell that this build ran.
    ran: list[str]

    def html(self, page="index.html"):
        return (self.folder / page).read_text(encoding="utf-8")

    def specs(self, page="index.html"):
        return [json.loads(html.unescape(spec)) for spec in re.findall(r"data-cell='(.*?)'", self.html(page))]

    def printed(self, page="index.html"):
        """Each cell's built text, or None if it has no built output."""
        return [
            "".join(event.get("text", "") for event in spec["built"]) if "built" in spec else None
            for spec in self.specs(page)
        ]


@pytest.fixture(scope="session")
def counting_sandbox():
    with CountingSandbox() as sandbox:
        yield sandbox


@pytest.fixture
def lessons(tmp_path, counting_sandbox):
    """`lessons(markdown or files, config)` builds as `mkdocs serve` does, with a bare theme.

    Calling it again is saving more files in the same project. A file given as None is deleted.
    """
    (tmp_path / "theme").mkdir()
    (tmp_path / "theme/main.html").write_text(BARE_THEME)

    def lessons(files, config="", dirty=False):
        for name, content in ({"index.md": files} if isinstance(files, str | bytes) else files).items():
            path = tmp_path / "docs" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            elif isinstance(content, bytes):
                path.write_bytes(content)
            else:
                path.write_bytes(textwrap.dedent(content).removeprefix("\n").encode())
        usual = "site_name: Test course\ntheme: {name: null, custom_dir: theme}\nplugins: [livelesson]\n"
        (tmp_path / "mkdocs.yml").write_text(usual + textwrap.dedent(config), encoding="utf-8")
        loaded = load_config(str(tmp_path / "mkdocs.yml"))
        plugin = plugin_of(loaded)
        plugin.on_startup(command="serve", dirty=dirty)
        own, plugin.finisher.sandbox = plugin.finisher.sandbox, counting_sandbox
        counting_sandbox.sources = []
        try:
            build(loaded, dirty=dirty)
        finally:
            plugin.finisher.sandbox = own
            plugin.on_startup(command="build", dirty=False)
        problems = [str(problem) for problem in plugin.finished.problems]
        return Built(tmp_path / "site", plugin.finished.site, problems, counting_sandbox.sources)

    return lessons
