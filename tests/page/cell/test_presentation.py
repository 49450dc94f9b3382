import pytest
from playwright.sync_api import expect

from axe import violations

PHONE = {"width": 320, "height": 700}
BOXES = """all => all.map(box => box.getBoundingClientRect())
    .map(({y, height}) => [Math.round(y + scrollY), Math.round(height)])"""


@pytest.mark.parametrize("theme", ["site", "plain_theme_site"])
def test_axe_finds_nothing_in_light_or_dark(request, visit, theme):
    lesson = visit(request.getfixturevalue(theme).url)
    page = lesson.page
    lesson.cell("sum").write("import sys  # long\nprint('line\\n' * 60, file=sys.stderr)\n1 / 0").run()
    lesson.cell("chart").write("changed = 1")
    lesson.cell("guess").run().answer("0")
    lesson.cells[2].write("import time\ntime.sleep(999)").start().wait_for("running")
    expect(lesson.cell("predict").start().button("End that run")).to_be_visible()
    for scheme in ("light", "dark"):
        if theme == "plain_theme_site":
            page.emulate_media(color_scheme=scheme)
        elif scheme == "dark":
            page.get_by_title("Dark", exact=True).click()
        expect(lesson.cell("sum").element).to_have_css("color-scheme", scheme)
        page.get_by_role("button", name="Lesson tools").click()
        assert violations(page, "live-lesson") == []
        page.get_by_role("button", name="Export or import saved work").click()
        assert violations(page, "dialog.ll-dialog") == []
        page.keyboard.press("Escape")
        expect(page.get_by_role("button", name="Lesson tools")).to_be_focused()
        assert violations(page, "run-python") == []


@pytest.mark.console_error(r"ERR_FAILED.*/livelesson-\w+\.js")
@pytest.mark.parametrize("theme", ["site", "plain_theme_site"])
@pytest.mark.parametrize("viewport", [{"width": 1280, "height": 900}, PHONE], ids=["desktop", "phone"])
def test_nothing_moves_when_the_script_the_charts_and_the_editor_arrive(request, browse, theme, viewport):
    page = browse("about:blank", viewport=viewport).page
    page.route("**/assets/livelesson/*.js", lambda route: route.abort(), times=1)
    page.goto(request.getfixturevalue(theme).url, wait_until="domcontentloaded")
    parts = page.locator("run-python, .ll-editor, .ll-output")
    expect(parts.first).to_have_css("display", "block")
    before = parts.evaluate_all(BOXES)
    assert page.locator("run-python button").count() == 0

    page.add_script_tag(url=page.locator("script[data-livelesson]").evaluate("script => script.src"))
    expect(page.locator("figure.ll-chart svg").first).to_be_attached()
    assert parts.evaluate_all(BOXES) == before
    page.locator("run-python").evaluate_all("cells => Promise.all(cells.map(cell => cell.editor()))")
    assert parts.evaluate_all(BOXES) == before
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_a_result_is_announced_once_and_briefly(lesson):
    cell = lesson("import time\nfor n in range(4):\n    print('word ' * 100)\n    time.sleep(0.02)")
    page = cell.element.page
    announcer = page.locator(".ll-announcer[aria-live=polite]")
    cell.run()
    expect(announcer).to_contain_text("Finished. word word")
    assert len(announcer.text_content()) < 350
    assert cell.output.evaluate("output => output.closest('[aria-live], [role=log], [role=status]')") is None
    cell.write("[][0]").run()
    expect(announcer).to_contain_text("Failed. IndexError: list index out of range")


def test_paper_gets_all_code_with_line_numbers_all_output_and_no_buttons(lesson):
    cell = lesson(f"print('line\\n' * 100)  # {'wide ' * 60}").run()
    page = cell.element.page
    cell.element.evaluate("cell => cell.editor()")
    number = "line => getComputedStyle(line, '::before').content"
    page.emulate_media(media="print")
    try:
        expect(page.locator(".ll-button:visible")).to_have_count(0)
        clipped = """all => all.filter(box =>
            box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1).length"""
        assert page.locator(".ll-transcript, .ll-editor, .cm-scroller").evaluate_all(clipped) == 0
        assert cell.element.locator(".cm-line").evaluate(number) == "counter(ll-line)"
    finally:
        page.emulate_media(media="screen")


def test_interface_text_can_be_replaced(build_site, browse):
    config = "plugins: [{livelesson: {text: {cell.run: Ausführen, output.built: Gespeichert}}}]"
    cell = browse(build_site({"index.md": "```python run\nprint(1)\n```"}, config).url).cells[0]
    expect(cell.button("Ausführen")).to_be_visible()
    expect(cell.element.locator(".ll-caption")).to_have_text("Gespeichert")


def test_forced_colours_keep_the_icons_and_show_the_code_once(site, browse):
    cell = browse(site.url, forced_colors="active").cell("forever")
    colours = cell.element.evaluate("""cell => {
        const run = cell.querySelector(".ll-primary");
        return [
            getComputedStyle(run, "::before").backgroundColor === getComputedStyle(run).color,
            getComputedStyle(cell.querySelector("textarea")).color,
        ];
    }""")
    assert colours == [True, "rgba(0, 0, 0, 0)"]


@pytest.mark.console_error(r"ERR_FAILED.*/embed-")
def test_a_dialog_whose_script_does_not_arrive_says_so_and_can_be_tried_again(site, browse):
    page = browse(site.url).page
    page.route("**/embed-*.js", lambda route: route.abort(), times=1)
    for words in ("could not be loaded", "Paste this"):
        page.get_by_role("button", name="Lesson tools").click()
        page.get_by_role("button", name="Embed in another page").click()
        expect(page.locator("dialog[open]")).to_contain_text(words)
        page.keyboard.press("Escape")
