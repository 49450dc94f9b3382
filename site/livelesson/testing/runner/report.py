"""The outcome of each thing that was tried, for the terminal and as JUnit XML."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from textwrap import indent
from xml.etree.ElementTree import Element, ElementTree, SubElement

from livelesson.locales.printable import printable


@dataclass
class Result:
    #: From the course's folder.
    file: str
    line: int | None
    name: str
    seconds: float = 0
    failure: str | None = None
    #: What could not be tried, if nothing failed.
    untried: str | None = None
    screenshot: Path | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        details = [self.failure or self.untried, f"Screenshot: {self.screenshot}" if self.screenshot else ""]
        return printable(f"{place}: {self.name}\n" + indent("\n".join(filter(None, details)), "    "))


def summary(results: list[Result]) -> str:
    failed = sum(result.failure is not None for result in results)
    partial = sum(result.untried is not None for result in results)
    counts = f"{len(results) - failed - partial} passed, {failed} failed"
    return f"{counts}, {partial} tried only in part" if partial else counts


def write_junit(results: list[Result], path: Path) -> None:
    root = Element("testsuites", _totals("livelesson", results))
    for file, members in groupby(results, key=lambda result: printable(result.file)):
        cases = list(members)
        suite = SubElement(root, "testsuite", _totals(file, cases))
        for result in cases:
            name = printable(f"{result.name} (line {result.line})" if result.line else result.name)
            case = SubElement(suite, "testcase", name=name, classname=file, file=file)
            case.set("time", f"{result.seconds:.3f}")
            if result.line:
                case.set("line", str(result.line))
            if result.failure is not None:
                message = printable(result.failure.split("\n")[0])
                SubElement(case, "failure", message=message).text = str(result)
            elif result.untried:
                SubElement(case, "skipped", message=result.untried)
    ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)


def _totals(name: str, results: list[Result]) -> dict[str, str]:
    return {
        "name": name,
        "tests": str(len(results)),
        "failures": str(sum(result.failure is not None for result in results)),
        "errors": "0",
        "skipped": str(sum(result.untried is not None for result in results)),
        "time": f"{sum(result.seconds for result in results):.3f}",
    }
