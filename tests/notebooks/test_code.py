import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat import v4

from livelesson.markdown.fences import scan
from livelesson.notebooks.blocks import fenced
from livelesson.notebooks.magics import translate


def failing(source, name):
    return v4.new_code_cell(source, outputs=[v4.new_output("error", ename=name, evalue="", traceback=[])])


def tagged(source, tag):
    return v4.new_code_cell(source, metadata={"tags": [tag]})


@pytest.mark.parametrize(
    ("written", "python"),
    [
        ("%time x = 1", "x = 1"),
        ("%timeit -n 10 -r3 sum([1])", "sum([1])"),
        ("%%timeit -n 5 x = 1\nx + 1", "x = 1\nx + 1"),
        ("%%capture\nprint(1)", "print(1)"),
        ("len?", "help(len)"),
        ("??str.split", "help(str.split)"),
        ("%env A=b c", "import os\nos.environ['A'] = 'b c'"),
        ("%matplotlib inline\nx = 1", "# %matplotlib inline\nx = 1"),
        ("!echo it's (\nx = 1", "# !echo it's (\nx = 1"),
        ("!pip install \\\n  numpy\nx = 1", "# !pip install numpy\nx = 1"),
        ("for x in 'a':\n    !echo $x", "for x in 'a':\n    pass  # !echo $x"),
    ],
)
def test_a_magic_is_translated_or_commented_out_and_always_reported(imported, written, python):
    lesson = imported("0", written)
    assert lesson.cells[1] == (python, {})
    assert "my_notes.ipynb, cell 2: " in lesson.printed


@pytest.mark.parametrize(
    "source",
    [
        "x = (5\n%2)",
        "s = '''\n!ls\n%time x\n'''",
        "x = 1  # why?",
        "x = (1\n!= 2)",
        "cat = 1\nls = cat",
        "ls = [1]\nls",
        "cat = 'a'\ncat in 'abc'",
        "x = 7 \\\n%2",
    ],
)
def test_python_that_looks_like_a_magic_is_untouched(source):
    notes = []
    assert (translate(source, notes.append).source, notes) == (source, [])


@given(
    st.lists(
        st.sampled_from(["```", "````", "~~~", "```python run", "  ```", "<!--", "-->", "x", ""]), min_size=1
    )
)
def test_no_code_can_leave_its_fence(lines):
    [fence] = scan(fenced("python run", "\n".join(lines)).split("\n"))
    assert fence.body == "\n".join(lines)


@given(st.text("%!?=x \n\t\\'\"#([)]", max_size=30))
def test_any_change_to_code_is_reported(source):
    notes = []
    translation = translate(f"0\n{source}", notes.append)
    assert bool(notes) == (translation.source != f"0\n{source}")


def test_a_variable_outranks_a_command_of_its_name(imported):
    lesson = imported("pwd", "ls = [1]", "ls", "pip install x\n1")
    assert "`pwd` cannot run in a browser" in lesson.printed
    assert '```python run group="notebook"\nls\n```' in lesson.markdown
    assert "# pip install x\n1" in lesson.markdown


def test_a_removed_cell_is_never_shown(imported):
    metadata = {"tags": ["remove-cell"]}
    lesson = imported(
        v4.new_markdown_cell("# Secret", metadata=metadata),
        v4.new_raw_cell("secret", metadata=metadata),
        tagged("%%markdown\nsecret", "remove-cell"),
        tagged("import torch\ntorch.secret", "remove_cell"),
        tagged("base = 1", "remove-cell"),
    )
    assert "secret" not in lesson.markdown.lower()
    assert lesson.cells == [("base = 1", {"hidden": True})]
    assert lesson.printed.count("It is tagged remove-cell") == 5


def test_text_too_long_to_name_a_file_is_no_obstacle(imported):
    source = f"load = str\nload({'a' * 300!r})"
    assert imported(source).cells == [(source, {})]


def test_cells_that_are_meant_to_fail_say_how(imported):
    lesson = imported(
        failing("1 / 0", "ZeroDivisionError"),
        failing("if x", "SyntaxError"),
        tagged("raise KeyError(1)", "raises-exception"),
        failing("import nothing_like_this", "ModuleNotFoundError"),
        tagged("[][0]", "raises-exception"),
    )
    raised = [options.get("raises") for _, options in lesson.cells]
    assert raised == ["ZeroDivisionError", "SyntaxError", "KeyError", "ModuleNotFoundError", "Exception"]
    assert lesson.meta == {}


def test_chance_is_followed_through_variables_until_a_seed_is_set(imported):
    cells = {
        "import numpy as np\nfrom random import choice, seed": "",
        "def toss():\n    return choice('HT')": "",
        "tosses = []\ntosses.append(toss())": "varies",
        "print(tosses)": "varies",
        "tosses = 3\nprint(tosses)": "",
        "np.random.default_rng(1).random()": "",
        "seed(1)\nchoice('HT')": "",
        "np.random.rand()": "varies",
        "def ask():\n    return input()": "",
        "ask()": "manual",
    }
    assert {code: "".join(options) for code, options in imported(*cells).cells} == cells


def test_packages_get_the_names_that_pip_knows_and_none_is_guessed(imported):
    lesson = imported(
        "import os, sklearn.svm\nfrom PIL import Image\nimport yaml",
        "def later():\n    import my_own_thing",
        "try:\n    import optional_thing\nexcept ImportError:\n    pass",
        "%pip install -q Asked-For==2 https://a.example/my_own_thing\nimport asked_for",
        "from IPython.display import HTML\nimport turtle\ndisplay(HTML(''))",
    )
    assert lesson.meta == {"packages": ["scikit-learn", "pillow", "pyyaml", "Asked-For"]}
    assert "cell 2: Nothing shows where my_own_thing comes from" in lesson.printed
    assert "cell 3: optional_thing is imported under `try`" in lesson.printed


def test_what_cannot_run_becomes_a_listing_with_its_saved_output_and_the_rest_still_runs(imported):
    printed = [v4.new_output("stream", text="tensor([1.])\n")]
    lesson = imported(
        "import math, torch",
        "import json\nweights = torch.ones(1)",
        v4.new_code_cell("print(weights)", outputs=printed),
        "%%bash\nls",
        "print 'old'",
        failing("while True: pass", "KeyboardInterrupt"),
        "names = !ls\nprint(names)",
        "weights = json.dumps(math.pi)",
        "weights",
    )
    assert lesson.cells == [
        ("# import math, torch\nimport math", {}),
        ("import json", {"hidden": True}),
        ("weights = json.dumps(math.pi)", {}),
        ("weights", {}),
    ]
    assert "```python\nprint(weights)\n```\n\n```text\ntensor([1.])\n```" in lesson.markdown
    assert [n for n in range(1, 10) if f"cell {n}: It is a listing" in lesson.printed] == [2, 3, 4, 5, 6, 7]
    assert lesson.meta == {}


def test_data_and_helpers_are_copied_but_nothing_hidden_or_from_outside(imported, tmp_path):
    files = {
        "home/data/é 1.csv": "1",
        "home/tools.py": "import numpy",
        "home/.env": "key",
        "private.txt": "x",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "home/link.txt").symlink_to(tmp_path / "private.txt")
    refused = [
        ".env",
        "../private.txt",
        str(tmp_path / "private.txt"),
        "link.txt",
        "lost.csv",
        "my_notes.ipynb",
    ]
    lesson = imported(
        "import tools\npath = './data/é 1.csv'\nopen('made.txt', 'w')\nopen('made.txt')",
        *(f"open({name!r})" for name in refused),
    )
    assert lesson.meta == {"packages": ["numpy"], "files": ["data/é 1.csv", "tools.py"]}
    assert sorted(path.name for path in (tmp_path / "lessons").rglob("*.*")) == [
        "notes.md",
        "tools.py",
        "é 1.csv",
    ]
    assert [n for n in range(1, 8) if f"cell {n}: " in lesson.printed] == [2, 3, 4, 5, 6, 7]
