"""The advice for a file that another cell wrote."""

from playwright.sync_api import expect

ADVICE = "Another cell wrote"


def fences(*cells):
    return {
        "index.md": "# Files\n\n"
        + "".join(f"```python run {options}\n{code}\n```\n\n" for options, code in cells)
    }


def test_the_advice_is_given_once_another_cell_has_written_the_file(build_site, visit):
    pages = fences(
        ("", "open('built.txt', 'w').close()"),
        ('id="saved" raises="FileNotFoundError"', "open('built.txt')"),
        ('id="writer" manual', "open('live.txt', 'w').close()"),
        ('id="reader" manual', "open('./live.txt')"),
    )
    page = visit(build_site(pages).url)
    expect(page.cell("saved").output).to_contain_text(f"{ADVICE} built.txt")
    expect(page.cell("reader").run().output).to_contain_text("There is no file of that name")
    expect(page.cell("saved").run().output).to_contain_text(f"{ADVICE} built.txt")
    page.cell("writer").run()
    expect(page.cell("reader").run().output).to_contain_text(f"{ADVICE} live.txt")
