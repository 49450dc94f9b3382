"""Output that is redrawn, terminal colours, and the values that need a part of their own."""

import pytest
from playwright.sync_api import expect

from axe import violations
from livelesson.runtime.sandbox import SandboxError

WATCH = """async cell => {
    const { box } = cell.output, seen = [], finished = cell.run();
    do {
        await new Promise(requestAnimationFrame);
        const pictures = box.querySelectorAll(":scope > :not(.ll-outdated) :is(svg.ll-plot, img)");
        seen.push([pictures.length, box.offsetHeight]);
    } while (cell.active);
    await finished;
    return seen;
}"""


def test_once_drawn_an_animation_is_never_blank_and_never_shrinks(lesson):
    cell = lesson("""
        import time
        from IPython.display import SVG
        for n in range(12):
            clear_output()
            print("frame", n, "\\n" * (n % 2))
            plot({"series": [{"points": [[0, 0], [1, n]]}]})
            display(SVG(f'<svg width="90" height="20"><text y="15">{n}</text></svg>'))
            time.sleep(0.04)""").run()
    pictures, heights = zip(*cell.element.evaluate(WATCH), strict=True)
    assert set(pictures) == {2}
    assert list(heights) == sorted(heights)
    assert cell.text == "frame 11 \n\n"
    assert "%3E11%3C" in cell.output.locator("img").get_attribute("src")


def test_a_handle_and_the_cursor_change_what_is_above(lesson):
    cell = lesson("""
        import time
        handle = display("old", display_id=True)
        print(*range(252), sep="\\n")
        time.sleep(0.15)
        handle.update("new")
        print("\\033[4A\\033[Jend")""").run()
    expect(cell.output.locator("> :first-child")).to_have_text("'new'")
    assert cell.text == "".join(f"{n}\n" for n in range(248)) + "end\n"


@pytest.mark.parametrize("scheme", ["default", "slate"])
def test_every_named_colour_can_be_read(lesson, scheme):
    cell = lesson("""
        for code in [first + n for first in (30, 40, 90, 100) for n in range(8)]:
            print(f"\\033[{code}mtext\\033[0m", end=" ")""").run()
    page = cell.element.page
    # This site has no palette, so it lacks Material's own dark background.
    set_scheme = """scheme => {
        document.body.dataset.mdColorScheme = scheme;
        document.body.style.setProperty("--md-default-bg-color", scheme === "slate" ? "#1e2129" : "");
    }"""
    page.evaluate(set_scheme, scheme)
    try:
        colours = cell.output.locator(".ll-styled").evaluate_all(
            "all => all.map(it => getComputedStyle(it).color)"
        )
        assert len(set(colours)) >= 14
        assert violations(page, ".ll-output") == []
    finally:
        page.evaluate(set_scheme, "default")


def test_markdown_and_formulas_are_drawn_and_cleaned(lesson):
    cell = lesson(r"""
        from IPython.display import Markdown, Math
        display(Markdown("**Pay** $5 or $6 for $a*b*c$ <img src='https://example.org/a.png'>"))
        Math(r"\frac{1}{2}")""").run()
    expect(cell.output.locator("strong")).to_have_text("Pay")
    expect(cell.output.locator("annotation")).to_have_text(["a*b*c", r"\displaystyle \frac{1}{2}"])
    expect(cell.output.locator("img")).to_have_count(0)
    expect(cell.output.locator(".ll-note a")).to_have_attribute("href", "https://example.org/a.png")


def test_safe_animation_is_kept_and_a_blank_value_says_why(lesson):
    cell = lesson("""
        from IPython.display import HTML
        display(HTML('''<svg><a><set attributeName="href" to="https://example.org"/>
            <circle><animate attributeName="r" from="1" to="9" dur="1s"/></circle></a></svg>'''))
        HTML("<div></div><script>draw()</script>")""").run()
    expect(cell.output.locator("animate[attributeName=r][from][to]")).to_have_count(1)
    expect(cell.output.locator("set[attributeName]")).to_have_count(0)
    expect(cell.output.locator(".ll-note")).to_contain_text(["runs no scripts"])


def test_an_endless_loop_of_sleeps_ends_the_builds_run(sandbox_run):
    with pytest.raises(SandboxError, match="sleeping in a loop"):
        sandbox_run("import time\nwhile True:\n    time.sleep(1)", unwatched=True)
