import pytest

from livelesson.settings import Settings


def loaded(**written):
    settings = Settings()
    settings.load_dict(written)
    return settings, [f"{name}: {error}" for name, error in settings.validate()[0]]


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"solution": "never"}, 'Did you mean "solutions"?'),
        ({"solutions": False}, "never"),
        ({"pass_mark": 0.8}, "For 80%, write 80."),
        ({"pass_mark": 120}, "from 0 to 100"),
        ({"time_limit": "long"}, "from 1 to 3600"),
        ({"course_id": ["a"]}, "Expected a name"),
        ({"text": {"cell.untitle": "x"}}, 'Did you mean "cell.untitled"?'),
        ({"text": {"cell.untitled": False}}, "Put it in quotes"),
        ({"text": {"cell.untitled": "{name}"}}, "has no placeholder {name}"),
        ({"text": "French"}, "Expected entries"),
    ],
)
def test_a_wrong_setting_is_refused(written, cause):
    [error] = loaded(**written)[1]
    assert cause in error


def test_settings_reach_the_site(lessons):
    built = lessons(
        "```python run manual\n```",
        config="""
            plugins:
              - livelesson:
                  course_id: 2027
                  pass_mark: 80%
                  solutions: always
                  text: {cell: {untitled: <Cellule>}, output.built: Gardé}
            """,
    )
    site = built.site
    assert (site["courseId"], site["passMark"], site["solutions"]) == ("2027", 80, "always")
    assert site["text"]["output.built"] == "Gardé"
    assert "&lt;Cellule&gt;" in built.html()


def test_lessons_are_listed_in_the_order_of_the_navigation(lessons):
    cell = "```python run manual\n```"
    built = lessons(
        {"a.md": cell, "b.md": cell, "c.md": cell, "index.md": "Prose"}, "nav: [index.md, c.md, b.md]"
    )
    assert [lesson["id"] for lesson in built.site["lessons"]] == ["c", "b", "a"]
    assert built.site["courseId"] == "test-course"


@pytest.mark.parametrize(("solutions", "published"), [("never", False), ("after-attempt", True)])
def test_solutions_never_leaves_them_out_of_every_file(lessons, solutions, published):
    built = lessons(
        "```python run id=e\nx = 0\n```\n```python check for=e\nassert x\n```\n"
        "```python solution for=e\nx = 'giveaway'\n```\n",
        config=f"plugins: [search, livelesson: {{solutions: {solutions}}}]",
    )
    files = [path for path in built.folder.rglob("*") if path.is_file()]
    contents = [path.read_bytes() for path in files if path.suffix != ".bin"]
    assert any(b"giveaway" in content for content in contents) == published
    assert not any(b"<ll-draft" in content for content in contents)
    assert "x = 0" in built.html("search/search_index.json")


def test_a_folder_of_files_does_not_carry_the_pages_and_their_solutions(lessons):
    page = "---\nfiles: [.]\n---\n```python run\nimport os\nos.listdir()\n```"
    assert lessons({"index.md": page, "other.md": "# Other", "a.csv": "1"}).printed() == ["['a.csv']"]


@pytest.mark.parametrize("theme", ["mkdocs", "material"])
def test_search_does_not_give_away_a_questions_feedback(lessons, theme):
    built = lessons(
        "A platypus.\n\n```question id=q\nWhy?\n\n- [x] so\n    A *giveaway*: $x$.\n- [ ] no\n```\n",
        config=f"theme: {theme}\nplugins: [search, livelesson]",
    )
    index = built.html("search/search_index.json")
    assert "platypus" in index and "giveaway" not in index
    assert 'A <em>giveaway</em>: <span class="katex"' in built.html()
