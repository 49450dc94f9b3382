"""What the earlier cells of a group cost a later one."""

import random
import time
from functools import partial
from statistics import median

from playwright.sync_api import Page

from livelesson.testing import Lesson

from .browsing import SETTLE_SECONDS, Bench
from .figures import in_turns, list_samples
from .sites import command, write_project
from .working import SLIDE, press

SLIDER = """\
power = 2  # @slider 1 5 step=0.01
plot({'series': [{'points': [[x, x**power] for x in range(50)]}]})"""
EARLIER = {
    "alone": None,
    "after a 2 s cell": "import time\nend = time.monotonic() + 2\nwhile time.monotonic() < end: pass",
    "after reading a 20 MB CSV": "import csv\nrows = list(csv.reader(open('table.csv')))",
}
CSV_BYTES = 20_000_000
KEYSTROKE = """async (cell) => {
  const editor = await cell.editor();
  const began = performance.now();
  editor.replace([{ from: 0, to: 0, insert: "#" }]);
  return (await probe.painted()) - began;
}"""


def fence(source: str, options: str) -> str:
    return f"```python run {options}\n{source}\n```\n\n"


def made_up_table() -> str:
    lines: list[str] = []
    chance, size = random.Random(0), 0
    while size < CSV_BYTES - 100:
        town = chance.choice(["Ayr", "Leeds", "Cardiff", "Belfast"])
        lines.append(
            f"{len(lines)},{town},{chance.randint(20, 300)},{chance.uniform(5e4, 9e5):.2f},2026-01-05\n"
        )
        size += len(lines[-1])
    return "".join(lines)


def open_when_idle(bench: Bench, page: Page, path: str) -> Lesson:
    lesson = Lesson(page).open(f"{bench.host.url}{path}/")
    time.sleep(3 * SETTLE_SECONDS)
    return lesson


def heavy_groups(bench: Bench) -> None:
    pages = {
        f"p{number}": "---\nfiles: [table.csv]\n---\n# Heavy\n\n"
        + (fence(earlier, 'group="g"') if earlier else "")
        + fence(SLIDER, 'group="g"')
        for number, earlier in enumerate(EARLIER.values())
    }
    project = write_project(bench.scratch / "heavy", pages)
    (project / "lessons/table.csv").write_text(made_up_table(), encoding="utf-8")
    command(project, "mkdocs", "build", "-d", bench.root / "heavy")

    def measure(number: int, name: str) -> dict[str, float]:
        with bench.browser() as page:
            cell = open_when_idle(bench, page, f"heavy/p{number}").cells[-1]
            press(cell)
            time.sleep(SETTLE_SECONDS)
            runs = median(press(cell) for _ in range(9))
            return {f"Run, {name}": runs, f"Slider move, {name}": median(cell.element.evaluate(SLIDE))}

    samples = in_turns(bench.rounds, *(partial(measure, *each) for each in enumerate(EARLIER)))
    against = {name: f"{name.partition(',')[0]}, alone" for name in samples if "after" in name}
    list_samples("A chart cell in a heavy group", dict(sorted(samples.items())), "ms", against)


def long_groups(bench: Bench) -> None:
    sizes = (200, 2000)
    pages = {
        f"n{size}": "# Long\n\n"
        + "".join(fence(f"total = {'total + ' * bool(n)}{n}\nprint(total)", 'group="g"') for n in range(size))
        for size in sizes
    }
    command(
        write_project(bench.scratch / "long-group", pages), "mkdocs", "build", "-d", bench.root / "long-group"
    )

    def measure(size: int) -> dict[str, float]:
        with bench.browser() as page:
            cells = open_when_idle(bench, page, f"long-group/n{size}").cells
            figures = {"First run of the last cell": press(cells[-1]), "Its next run": press(cells[-1])}
            for place, cell in (("last", cells[-1]), ("first", cells[0])):
                cell.element.scroll_into_view_if_needed()
                time.sleep(SETTLE_SECONDS)
                times = [cell.element.evaluate(KEYSTROKE) for _ in range(9)]
                figures[f"A keystroke in the {place} cell"] = median(times)
            return {f"{name}, of {size:,}": value for name, value in figures.items()}

    samples = in_turns(bench.rounds, *(partial(measure, size) for size in sizes))
    against = {name: name.replace("2,000", "200") for name in samples if "2,000" in name}
    list_samples("A long group", samples, "ms", against)
