"""Fingers on a phone: a scroll changes nothing, and what is dragged stays under the finger."""

import ast

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
CONTROLS = """n = 3  # @slider 1 9
free = [[2, 7]]  # @drag step=1
level = [[7, 3]]  # @drag step=1 axis=x
plot({'xRange': [0, 10], 'yRange': [0, 10], 'series': [
    {'kind': 'scatter', 'points': free + level},
    {'points': [[x, 0] for x in range(9)], 'reveal': True},
]})"""
# Each makes something above the picture grow as the point passes x = 5.
GROWING = {
    "printed line": ("print('word ' * (30 if far else 1))", ""),
    "title": ("", "'title': 'word ' * (30 if far else 1),"),
    "first printed line": ("if far: print('far')", ""),
}
PROSE = "Words to scroll past.\n\n" * 25
PAGE = f'# Touch\n\n{PROSE}```python run id="cell"\n{CONTROLS}\n```\n\n{PROSE}'


class Finger:
    """Real touch input, which the browser turns into scrolls, taps and pointer events."""

    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    def send(self, kind, *places):
        points = [{"x": x, "y": y} for x, y in places]
        self.session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def swipe(self, start, across, down):
        self.send("Start", start)
        for share in (0.25, 0.5, 0.75, 1, 1):
            self.send("Move", (start[0] + across * share, start[1] + down * share))
        self.send("End")


@pytest.fixture(scope="module")
def phone(build_site, visit_for_module):
    return visit_for_module(build_site({"index.md": PAGE}).url, **PHONE)


@pytest.fixture
def finger(phone):
    return Finger(phone.page)


@pytest.fixture
def cell(phone):
    return phone.cell("cell").write(CONTROLS).run()


@pytest.fixture
def never_held(phone, cell):
    """However slow the machine, no touch lasts long enough to count as held."""
    phone.page.evaluate("""() => {
        window.realTimeout = setTimeout;
        addEventListener("touchstart", window.stall = () => { window.setTimeout = () => 0; }, true);
        addEventListener("touchstart", window.resume = () => { window.setTimeout = realTimeout; });
    }""")
    yield
    phone.page.evaluate("removeEventListener('touchstart', stall, true)")


def place_on(target, share=0.5):
    """Waits for the page to come to rest with the target in the middle of the screen."""
    target.evaluate("""async node => {
        do {
            node.scrollIntoView({block: "center", behavior: "instant"});
            var before = scrollY;
            for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
        } while (scrollY !== before);
    }""")
    box = target.bounding_box()
    return box["x"] + box["width"] * share, box["y"] + box["height"] / 2


def state_of(cell):
    return cell.source, cell.element.locator("input[type=range]").evaluate_all("all => all.map(i => i.value)")


@pytest.mark.parametrize(
    ("selector", "share"),
    [
        (".ll-control input", 0.85),
        (".ll-control input", 0.27),
        (".ll-chart-player input", 0.2),
        (".ll-handle[data-axis=both]", 0.5),
        (".ll-handle[data-axis=x]", 0.5),
    ],
    ids=["track", "thumb", "player", "point", "point on one axis"],
)
def test_a_scroll_that_starts_on_a_control_only_scrolls(phone, cell, finger, never_held, selector, share):
    start = place_on(cell.element.locator(selector), share)
    before, scrolled = state_of(cell), phone.page.evaluate("scrollY")
    finger.swipe(start, 45, -140)
    assert not cell.element.locator(".ll-controls[data-busy]").count()
    assert state_of(cell) == before
    phone.page.wait_for_function(f"scrollY > {scrolled} + 50")


def test_a_scroll_that_starts_on_the_steppers_slider_keeps_its_step(cell, finger):
    steps = cell.step_through()
    before = steps.position
    finger.swipe(place_on(cell.element.locator(".ll-step-bar input"), 0.8), 20, -140)
    assert steps.position == before
    cell.press("Close")


def test_a_tap_and_a_sideways_drag_move_a_slider(phone, cell, finger):
    slider = cell.control("n").slider
    phone.page.touchscreen.tap(*place_on(slider, 0.99))
    expect(cell.editor).to_contain_text("n = 9 ")
    finger.swipe(place_on(slider, 0.97), -slider.bounding_box()["width"], 20)
    expect(cell.editor).to_contain_text("n = 1 ")


def test_a_point_follows_a_finger_that_sets_off_sideways_or_is_held_first(phone, cell, finger):
    [chart] = cell.charts
    start, end = chart.on_screen(7, 3), chart.on_screen(3, 3)
    finger.swipe(start, end[0] - start[0], 0)
    expect(cell.editor).to_contain_text("level = [[3, 3]]")
    cell.control("level").wait()

    start, end = chart.on_screen(2, 7), chart.on_screen(2, 1)
    scrolled = phone.page.evaluate("scrollY")
    finger.send("Start", start)
    expect(chart.locator.locator("[data-dragged]")).to_be_visible()
    finger.send("Move", end)
    finger.send("End")
    expect(cell.editor).to_contain_text("free = [[2, 1]]")
    assert phone.page.evaluate("scrollY") == scrolled


def growing_cell(phone, printing, title):
    source = f"""p = [[2, 5]]  # @drag step=0.1
far = p[0][0] > 5
{printing}
plot({{{title} 'xRange': [0, 10], 'yRange': [0, 10], 'series': [{{'kind': 'scatter', 'points': p}}]}})"""
    return phone.cell("cell").write(source).run()


def drag_there_and_back(cell, finger):
    """Moves level, and checks after each rerun that neither the picture nor the point has left its height."""
    [chart] = cell.charts
    places = {x: chart.on_screen(x, 5) for x in (2, 4, 6, 8, 3)}
    box = chart.picture.bounding_box()
    finger.send("Start", places[2])
    try:
        for x in (4, 6, 8, 3, 2):
            finger.send("Move", places[x])
            expect(cell.editor).to_contain_text(f"p = [[{x},")
            cell.control("p").wait()
            chart.picture.evaluate(
                "async () => { for (const _ of 'ab') await new Promise(requestAnimationFrame) }"
            )
            assert ast.literal_eval(ast.parse(cell.source).body[0].value) == [[x, 5]]
            assert chart.picture.bounding_box() == pytest.approx(box, abs=1)
    finally:
        finger.send("End")


@pytest.mark.parametrize("what", GROWING)
def test_nothing_above_moves_a_chart_under_the_finger(phone, finger, what):
    drag_there_and_back(growing_cell(phone, *GROWING[what]), finger)


def test_a_chart_stays_put_on_a_page_that_cannot_scroll(phone, finger):
    cell = growing_cell(phone, *GROWING["printed line"])
    cell.charts[0].on_screen(5, 5)
    phone.page.evaluate("document.body.style.cssText = `position: fixed; width: 100%; top: ${-scrollY}px`")
    try:
        drag_there_and_back(cell, finger)
        expect(cell.element).to_have_css("top", "0px")
    finally:
        phone.page.evaluate("document.body.style.cssText = ''")


def test_nothing_above_moves_a_slider_under_the_finger(phone, cell, finger):
    slider = cell.control("n").slider
    x, y = place_on(slider, 0.27)
    box = slider.bounding_box()
    finger.send("Start", (x, y))
    finger.send("Move", (x + 30, y))
    finger.send("Move", (x + box["width"], y))
    expect(cell.editor).to_contain_text("n = 9 ")
    cell.element.evaluate("""async cell => {
        cell.panel.style.height = "60px";
        for (const _ of "ab") await new Promise(requestAnimationFrame);
    }""")
    moved = slider.bounding_box()
    finger.send("End")
    cell.element.evaluate("cell => cell.panel.style.height = ''")
    assert moved == pytest.approx(box, abs=1)
