import re

import pytest

CELL = '```python run\nprint("hi")\n```'


def indented(margin):
    return "\n".join(margin + line for line in CELL.split("\n"))


@pytest.mark.parametrize(
    ("markdown", "container"),
    [
        (f"!!! note\n{indented('    ')}", 'div class="admonition note"'),
        (f'??? tip "Hint"\n\n    Words.\n{indented("    ")}\n    More.', 'details class="tip"'),
        (f'=== "One"\n\n{indented("    ")}', 'div class="tabbed-block"'),
        (f"- Item\n\n{indented('    ')}", "li"),
        (f"1. Item\n{indented('   ')}\n2. Next", "li"),
        (f"- {indented('  ').lstrip()}", "li"),
        (f"> Quote\n{indented('> ')}", "blockquote"),
        (f"<section>\n{CELL}\n</section>", "section"),
        (f"Words.\n{CELL}\nMore.\n---", "body"),
    ],
)
def test_a_cell_stands_as_a_block_in_its_container(lessons, markdown, container):
    built = lessons({"index.md": markdown.encode()})
    assert (built.problems, built.printed()) == ([], ["hi\n"])
    before = built.html().partition("<run-python")[0].rpartition(f"<{container}>")
    assert before[1] and f"</{container.split()[0]}>" not in before[2]
    assert before[2].count("<p") == before[2].count("</p>")


def test_a_fence_in_an_indented_listing_is_shown_as_written(lessons):
    built = lessons(f"Write:\n\n{indented('    ')}\n".encode())
    assert built.specs() == []
    assert f"<pre><code>{CELL}\n</code></pre>" in built.html()


def test_a_cell_in_a_comment_leaves_no_trace_and_spoils_nothing(lessons):
    built = lessons(f"<!--\n{CELL}\n-->\n\n*After*\n\n```text\nlisting\n```\n")
    assert "print" not in built.html()
    assert "<em>After</em>" in built.html()


def test_lines_count_front_matter_and_snippets_give_their_directives_line(lessons, tmp_path):
    (tmp_path / "part.md").write_text("One\n\nTwo\n\n```python run\nprint(0)\n```\n")
    (tmp_path / "code.py").write_text("print(1)\nprint(2)\n")
    built = lessons(
        f'---\nid: x\n---\n\n\n# Title\n\n--8<-- "part.md"\n\nWords.\n\n'
        f'```python run\n--8<-- "code.py"\n```\n\n{CELL}\n',
        config=f"markdown_extensions: [pymdownx.snippets: {{base_path: '{tmp_path}'}}]",
    )
    assert built.printed() == ["0\n", "1\n2\n", "hi\n"]
    assert [spec["line"] for spec in built.specs()] == [8, 12, 16]


CLEAN = '---\nid: x\n---\n# Café\n\n!!! note\n    ```python run\n    if 1:\n        print("é\t|")\n    ```\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace("    ", "\t"),
        CLEAN.replace("```", "~~~"),
        CLEAN.rstrip(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_site(lessons, saved):
    clean = lessons(CLEAN.encode())
    assert clean.printed() == ["é\t|\n"]
    html = clean.html()
    assert lessons(saved.encode()).html() == html


def test_tabs_that_start_the_lines_of_a_string_stay(lessons):
    assert lessons(b'```python run\nif 1:\n\tprint("""a\n\tb""")  # it\'s\n```').printed() == ["a\n\tb\n"]


def test_names_may_have_accents_and_spaces(lessons):
    built = lessons({"première partie/leçon 1.md": '# Leçon\n\n```python run id="été"\n1\n```'})
    assert built.site["lessons"] == [
        {
            "id": "première partie/leçon 1",
            "title": "Leçon",
            "url": "premi%C3%A8re%20partie/le%C3%A7on%201/",
            "exercises": [],
        }
    ]
    assert built.specs("première partie/leçon 1/index.html")[0]["key"] == "été"


def test_a_file_in_another_encoding_is_named(lessons):
    [problem] = lessons("# Title\n\nCafé".encode("cp1252")).problems
    assert problem.startswith("index.md:3: This file is not UTF-8")


@pytest.mark.parametrize(
    ("front", "problem"),
    [
        ("---\ntitle: A\npackages: [numpy\n---", "index.md:3: The front matter is not valid YAML"),
        ("\n---\nid: a\n---", "index.md:2: The front matter is not read. Its first"),
        ("---\nid:a\n---", "index.md:2: The front matter is not read. Put a space"),
        ("---\nid: a\ndate: 2026-02-30\n---", "index.md:2: The front matter is not valid YAML: day"),
    ],
)
def test_front_matter_that_would_be_lost_is_refused(lessons, front, problem):
    [found] = lessons(f"{front}\n\n{CELL}".encode()).problems
    assert found.startswith(problem)


def test_a_cells_key_follows_its_text_not_its_place(lessons):
    [alone] = lessons(CELL).specs()
    other, first, second = lessons(f"```python run\n2\n```\n\n{CELL}\n\n{CELL}").specs()
    assert first["key"] == alone["key"]
    assert len({other["key"], first["key"], second["key"]}) == 3


def test_mistakes_of_naming_are_reported_together(lessons):
    built = lessons(
        {
            "index.md": """
                ---
                id: same
                ---
                ```python run id="slope" group="Houses"
                ```
                ```python run id="slope"
                ```
                ```python check for="slop"
                assert x
                ```
                ```python run group="houses"
                ```
                ```python run manuel
                ```
                """,
            "other.md": """
                ---
                id: same
                ---
                ```python run id="a"
                ```
                ```python solution for="a"
                x = 1
                ```
                """,
        }
    )
    expected = [
        'index.md:6: The id "slope" is already used on line 4.',
        'index.md:8: No cell on this page has id="slop". Did you mean "slope"?',
        'index.md:11: group="houses" differs only in case from that on line 4.',
        'index.md:13: "manuel" is not an option',
        'other.md:2: The page id "same" is already that of index.md',
        "other.md:6: A solution needs a check.",
    ]
    assert [
        problem[: len(start)] for problem, start in zip(built.problems, expected, strict=True)
    ] == expected
    assert "is already used on line 4" in built.html()


@pytest.mark.parametrize(
    ("markdown", "problem"),
    [
        (f"```python run\n{'#' * 100_001}\n```", "index.md:1: This fence has 100,001 characters"),
        ("```python run\n1\n```\n\n" * 2001, "index.md: A page can have 2,000 cells at most"),
    ],
    ids=["long", "many"],
)
def test_a_page_past_a_limit_is_refused_without_running(lessons, markdown, problem):
    built = lessons(markdown)
    assert built.problems[0].startswith(problem)
    assert built.ran == []


def test_a_questions_markdown_is_the_pages_own(lessons):
    built = lessons(
        {
            "other.md": "# Other",
            "index.md": """
                - In a list:

                    ````question id="q"
                    Read [this](other.md). What does it print?

                    ```python
                    print(1)
                    ```

                    - [x] $x^2$
                    - [ ] *no*
                    ````
                """,
        }
    )
    question = re.search("<pencil-question.*</pencil-question>", built.html(), re.DOTALL)[0]
    assert built.problems == []
    assert built.site["lessons"][0]["exercises"] == ["q"]
    for part in ('<p>Read <a href="other/">', '<div class="highlight">', "<msup>", "<em>no</em>"):
        assert part in question


def test_a_wrong_question_is_named_by_its_line(lessons):
    [problem] = lessons('# Title\n\n```question id="q"\nWhy?\n\n- [?] so\n```').problems
    assert problem.startswith("index.md:6: ")


def test_the_authors_own_extension_settings_are_kept(lessons):
    built = lessons(
        '=== "One"\n\n    ```python\n    1\n    ```\n\n```diagram\nA\n```\n',
        config="""
            markdown_extensions:
              - livelesson
              - pymdownx.highlight: {css_class: mine}
              - pymdownx.tabbed: {alternate_style: true, combine_header_slug: true}
              - pymdownx.superfences: {custom_fences: [{name: diagram, class: drawn}]}
            """,
    )
    assert '<div class="mine">' in built.html()
    assert '<pre class="drawn">' in built.html()
