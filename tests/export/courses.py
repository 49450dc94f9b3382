"""Small courses to export, and the way to export them."""

from zipfile import ZipFile

from click.testing import CliRunner

from livelesson.cli import main
from warm_python import keeping_python

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8"/></svg>'
SETTINGS = """
site_name: Test course
docs_dir: lessons
theme: material
plugins: [search, {livelesson: {pass_mark: 75}}]
"""


def question(id):
    return f'```question id="{id}"\nWhich is it?\n\n- [x] right\n- [ ] wrong\n```\n'


def exercise(id, title):
    return (
        f'```python run id="{id}" title="{title}"\nanswer = 0\n```\n\n'
        f'```python check for="{id}"\nassert answer == 42, "Not yet."\n```\n'
    )


GRADED = {
    "index.md": '# Welcome\n\n[Start](<leçon 1 & co.md>) or <a href="part/second/">skip ahead</a>.\n',
    "leçon 1 & co.md": f"""---
id: first
---
# Sums & products

![A dot](img/dot+one.svg) Then read [the sequel](part/second.md), or [elsewhere](https://example.org/).

{exercise("double", "Double it")}
{question("sign")}
```python run id="scratch" title="Scratch pad" manual
pass
```
""",
    "part/second.md": f"# Zebra secrets\n\n![Its own](zebra.svg)\n\n{question('one')}\n{question('two')}",
    "img/dot+one.svg": PICTURE,
    "part/zebra.svg": PICTURE,
}

EVERYTHING = """
# Everything

The mean is $\\bar x$. See [the next page](next.md).

```python run id="chart"
print(6 * 7)
plot({"series": [{"kind": "scatter", "points": [[1, 2], [2, 4], [3, 5]]}]})
```

```python run id="forever" manual
print("spinning")
while True:
    pass
```

```python run id="ask" manual
print("Hello,", input("Name? "))
```

```python run id="data"
import numpy as np
print(np.loadtxt("données 1.csv", delimiter=",").sum())
```

```python run id="solved"
answer = 40
```

```python check for="solved"
assert answer == 42
```
"""
FULL = {
    "index.md": "# Welcome\n\n[Begin](<all of it.md>)\n",
    "all of it.md": "---\npackages: [numpy]\nfiles: [données 1.csv]\n---" + EVERYTHING,
    "next.md": "# Next\n\nAardvarks dig burrows.\n",
    "données 1.csv": "1,2\n3,4.5\n",
}


def write_project(project, files, settings=""):
    for name, content in files.items():
        path = project / "lessons" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    (project / "mkdocs.yml").write_text(SETTINGS + settings, encoding="utf-8")
    return project


def livelesson(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def export(project, folder, *arguments):
    """Export the project, and unzip it into `folder`. The zip stays beside that."""
    output = folder.with_suffix(".zip")
    with keeping_python():
        result = livelesson("export", *arguments, "-o", output, "-f", project / "mkdocs.yml")
    assert result.exit_code == 0, result.output
    with ZipFile(output) as archive:
        archive.extractall(folder)
    return folder


def use_everything(engine):
    """On the page made from EVERYTHING."""
    assert "42" in engine.run("chart")
    assert engine.evaluate("document.querySelector('#chart .ll-output').dataset.origin") == "live"
    engine.wait_for("document.querySelector('#chart figure.ll-chart svg')")
    engine.wait_for("document.querySelector('math')")

    engine.press("ask", "Run Python")
    engine.wait_for_state("ask", "waiting")
    engine.type("#ask .ll-output input", "Ada\n")
    engine.wait_for_state("ask", "done")
    assert "Hello, Ada" in engine.text("#ask .ll-output")

    engine.press("forever", "Run Python")
    engine.wait_for("document.querySelector('#forever .ll-output').textContent.includes('spinning')")
    engine.press("forever", "Stop")
    assert engine.wait_for_state("forever") == "stopped"

    assert "10.5" in engine.run("data")
    assert engine.wait_for_state("data") == "done"

    engine.press("solved", "Check")
    engine.wait_for("document.querySelector('#solved[data-check=failed]')")
    engine.click("#solved [role=textbox]")
    engine.wait_for("document.activeElement.closest('#solved .cm-editor')")
    engine.type("#solved [role=textbox]", " + 2")
    engine.press("solved", "Check")
    engine.wait_for("document.querySelector('#solved[data-check=passed]')")
