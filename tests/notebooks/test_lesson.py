"""One notebook with everything in it, imported, built strictly and read in a browser."""

from base64 import b64encode

import pytest
from nbformat import v4

from export.courses import livelesson
from livelesson.testing import verify_cell

DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'
TEXT = r"""# Waves
Steps:
1. first
   - inner
2. second

| name | size |
|--|--:|
| `a\|b` | $|x|$ |

It costs $5 and $10, and $ y_1 * y_2 $ is $x$2, but `$z$` is code. ~~Gone~~ https://example.org/a_b_.

\begin{eqnarray}
a &=& \mbox{if $b$} \\

c &=& d \label{one}
\end{eqnarray}

- In a list: $$e
  = f$$ and on.

1. ```sh
   first thing
   ```

$\nosuchcommand$

```python run
not_a_cell = "$HOME$"
```

<div class="alert alert-warning">
<b>Mind</b> the $g$
</div>

<center>
    **Centred** <img src="files/pictures/a dot.svg" width="5">
</center>

# Second Part?
![Attached](attachment:my%20dot.svg) ![Beside](pictures/a%20dot.svg) ![Lost](lost.png) [Up](#Second-Part?)
[![Badge](https://remote.example/badge.svg)](https://example.org/) [By label][label]

<script>window.ran = true</script> <img src="x" onerror="window.ran = true"> [Run](javascript:void(0))

[label]: https://example.org/label
"""


@pytest.fixture(scope="module")
def made(tmp_path_factory, build_project, visit_for_module):
    home, course = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("course")
    (home / "pictures").mkdir()
    (home / "pictures/a dot.svg").write_text(DOT)
    (home / "heights.csv").write_text("3,4")
    cells = [
        v4.new_markdown_cell(
            TEXT, attachments={"my dot.svg": {"image/svg+xml": b64encode(DOT.encode()).decode()}}
        ),
        v4.new_code_cell("%matplotlib inline"),
        v4.new_code_cell("%%writefile shapes.py\ndef area(a, b):\n    return a * b"),
        v4.new_code_cell(
            "import shapes\nsides = [int(side) for side in open('heights.csv').read().split(',')]"
        ),
        v4.new_code_cell("%time print(shapes.area(*sides))"),
        v4.new_code_cell("print('''\n```\n''')"),
        v4.new_raw_cell("<b>raw</b>"),
    ]
    (home / "waves.ipynb").write_text(v4.writes(v4.new_notebook(cells=cells)))
    config = "site_name: A\ntheme: material\nplugins: [livelesson]\nmarkdown_extensions: [md_in_html]\n"
    (course / "mkdocs.yml").write_text(config)
    printed = livelesson("import", home / "waves.ipynb", "-o", course / "docs/waves.md").output
    return visit_for_module(build_project(course).url + "waves/"), printed


@pytest.fixture
def texts(made):
    return lambda selector: made[0].page.locator("article").locator(selector).all_text_contents()


def test_its_cells_share_variables_and_run(made):
    cells = made[0].cells
    for cell in cells:
        verify_cell(cell)
    assert [cell.text for cell in cells] == ["", "", "12\n", "\n```\n\n"]


def test_its_structure_is_what_jupyter_shows(texts):
    assert (texts("h1"), texts("h2")) == (["Waves"], ["Second Part?"])
    assert texts("ol > li > ul > li") == ["inner"]
    assert [text.strip() for text in texts("li pre code")] == ["first thing"]
    assert texts("td code") == ["a|b"]
    assert (texts("del"), texts("center strong"), texts(".admonition.warning b")) == (
        ["Gone"],
        ["Centred"],
        ["Mind"],
    )
    assert {'not_a_cell = "$HOME$"', "<b>raw</b>", "$z$"} <= {text.strip() for text in texts("code")}


def test_its_maths_is_typeset_and_its_prices_are_not(texts):
    assert [" ".join(text.split()) for text in texts("math")] == [
        "∣x∣",
        "y1∗y2",
        "x",
        "a=if bc=d",
        "e=f",
        "g",
    ]
    assert any(text.startswith("It costs $5 and $10, and ") for text in texts("p"))
    assert r"$\nosuchcommand$" in texts("code")


def test_its_pictures_load_and_its_links_lead_on(made):
    page = made[0].page
    assert page.locator("article img").evaluate_all("all => all.map(it => it.naturalWidth)") == [7, 7, 7]
    links = page.locator("article p a").evaluate_all("all => all.map(it => it.hash || it.href)")
    assert links == [
        "https://example.org/a_b",
        "#second-part",
        "https://example.org/",
        "https://example.org/label",
    ]
    assert page.evaluate("window.ran") is None


@pytest.mark.parametrize(
    "said",
    [
        r'cell 1: The formula "\nosuchcommand" is shown as code',
        '"lost.png" was not found',
        "https://remote.example/badge.svg is on another host",
        "The HTML <script> could run code",
        "A link that runs a script",
        "cell 2: `%matplotlib inline` only sets up Jupyter",
        "cell 7: This raw cell is shown as a listing",
    ],
)
def test_what_changed_is_reported(made, said):
    assert said in made[1]
