import ast

import pytest
from playwright.sync_api import expect

LINE = """slope = 0.1  # @slider -1 1 step=0.1
n = 3  # @slider 1 9 label="Points"
rate = 0.01  # @slider 0.001 10 log
sign = "plus"  # @choice "plus" 'minus' None
print(slope, n, rate, sign)
plot({'series': [{'points': [[x, slope * x] for x in range(n)]}]})"""
POINTS = """points = [  # @drag step=1
    (0, 0),  # the origin
    (5, -2.0),
    (10, 10),
]
print(points)
plot({'series': [{'kind': 'scatter', 'points': points}]})"""
PAGE = f'# Controls\n\n```python run id="line"\n{LINE}\n```\n\n```python run id="points"\n{POINTS}\n```\n'


@pytest.fixture(scope="module")
def site(build_site):
    return build_site({"index.md": PAGE})


@pytest.fixture(scope="module")
def shared(site, visit_for_module):
    return visit_for_module(site.url)


@pytest.fixture
def line(shared):
    return shared.cell("line").write(LINE).run()


@pytest.fixture
def points(shared):
    return shared.cell("points").write(POINTS).run()


def along(slider, share):
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    return box["x"] + box["width"] * share, box["y"] + box["height"] / 2


def points_of(cell):
    return ast.literal_eval(ast.parse(cell.source).body[0].value)


def test_controls_fill_the_room_kept_for_them_and_work_before_python_has_loaded(site, visit):
    lesson = visit()
    held = []
    lesson.page.context.route("**/{controls*.js,wasm*}", lambda route: held.append(route))
    lesson.page.goto(site.url, wait_until="domcontentloaded")
    cell = lesson.cell("line")
    expect(cell.button("Run Python")).to_be_visible()
    top = cell.output.bounding_box()["y"]
    next(route for route in held if "controls" in route.request.url).continue_()
    cell.element.get_by_role("slider", name="Points").press("End")
    expect(cell.editor).to_contain_text("n = 9 ")
    assert (cell.state, cell.origin, cell.output.bounding_box()["y"]) == ("loading", "built", top)
    lesson.page.context.unroute_all()
    assert (cell.control("n").wait().value, cell.text) == ("9", "0.1 9 0.01 plus\n")


def test_each_control_rewrites_its_literal_alone_and_reruns(line):
    line.control("slope").press("ArrowRight").press("ArrowRight")
    line.control("n").press("ArrowRight")
    line.control("rate").slide_to(2)
    line.control("sign").choose("minus")
    assert line.text == "0.3 4 2.0 minus\n"
    assert line.source == (
        LINE.replace("0.1  #", "0.3  #").replace("3  # @slider 1", "4  # @slider 1").replace("0.01 ", "2.0 ")
    ).replace('= "plus"', "= 'minus'")
    assert line.control("slope").press("Home").value == "-1.0"


def test_editing_a_literal_moves_its_control_without_running(line):
    line.write(LINE.replace("0.1  #", "-0.5  #").replace("n = 3", "n = 50").replace('= "plus"', "= None"))
    sliders = [line.control(name).slider.input_value() for name in ("slope", "n")]
    assert (sliders, line.control("n").value, line.control("sign").value) == (["-0.5", "9"], "50", "None")
    assert line.text == "0.1 3 0.01 plus\n"
    assert line.reset().control("slope").value == "0.1"


def test_a_learner_can_add_a_control_and_is_told_of_a_malformed_one(lesson):
    cell = lesson("pass\nx = 2  # @slider 5\nprint(x)")
    expect(cell.element.locator(".ll-control")).to_contain_text("Line 2: @slider needs two numbers")
    cell.write("x = 2  # @slider 0 5\nprint(x)").control("x").press("End")
    assert cell.text == "5\n"
    expect(cell.write("x = 2").element.locator(".ll-controls")).to_be_hidden()


def test_a_mouse_drag_holds_the_axes_never_blanks_and_is_one_undo_step(line, shared):
    slope, mouse, chart = line.control("slope"), shared.page.mouse, line.charts[0]
    line.output.evaluate("""output => {
        const figure = output.querySelector("figure");
        window.blanks = 0;
        new MutationObserver(() => {
            const drawn = figure.isConnected && figure.querySelector("svg");
            if (!drawn || !output.querySelector(".ll-text")) blanks++;
        }).observe(output, { childList: true, subtree: true });
    }""")
    labels = chart.axes[1].labels
    mouse.move(*along(slope.slider, 0.55))
    mouse.down()
    for share in (0.7, 0.85, 1):
        mouse.move(*along(slope.slider, share), steps=3)
        slope.wait()
    assert (line.text, chart.axes[1].labels) == ("1.0 3 0.01 plus\n", labels)
    mouse.up()
    assert chart.axes[1].labels != labels
    assert shared.page.evaluate("blanks") == 0
    expect(shared.page.locator(".ll-announcer")).to_contain_text("1.0 3 0.01 plus")
    shared.page.keyboard.press("ControlOrMeta+z")
    assert (line.source, slope.wait().value, line.text) == (LINE, "0.1", "0.1 3 0.01 plus\n")


def test_a_slider_stays_in_sight_of_a_chart_far_below_it(lesson):
    cell = lesson("x = 1  # @slider 0 9\nfor _ in range(3): plot({'series': [{'points': [[x, 1]]}]})").run()
    cell.output.locator("figure").last.scroll_into_view_if_needed()
    header = cell.element.page.locator(".md-header").bounding_box()
    assert cell.control("x").element.locator("..").bounding_box()["y"] == pytest.approx(
        header["height"], abs=1
    )


def test_only_the_newest_value_runs(lesson):
    cell = lesson("x = 0  # @slider 0 99\nprint(x)").run()
    shown = (
        cell.control("x")
        .slide_to(1)
        .slider.evaluate("""async slider => {
        const [cell, shown] = [slider.closest("run-python"), []];
        const last = new Promise(done => cell.addEventListener("ll-output", function note() {
            shown.push(cell.querySelector(".ll-text").textContent.trim());
            if (shown.at(-1) !== "99") return;
            cell.removeEventListener("ll-output", note);
            done(shown);
        }));
        for (slider.value = 2; slider.value < 99; await null) {
            slider.stepUp();
            slider.dispatchEvent(new Event("input"));
        }
        slider.dispatchEvent(new Event("change"));
        return last;
    }""")
    )
    assert (len(shown), cell.control("x").wait().value) == (2, "99")


def test_a_value_that_never_finishes_gives_way_to_the_next(lesson):
    cell = lesson("x = 0  # @slider 0 2\nwhile x == 1: pass\nprint(x)").run()
    cell.control("x").slider.press("ArrowRight")
    cell.wait_for("running")
    cell.control("x").press("ArrowRight")
    assert (cell.state, cell.text) == ("done", "2\n")


def test_a_dragged_point_rewrites_its_numbers_and_is_one_undo_step(points):
    points.charts[0].drag((5, -2), (3, 6))
    points.control("points").wait()
    assert points.source == POINTS.replace("(5, -2.0)", "(3, 6.0)")
    assert points.text == "[(0, 0), (3, 6.0), (10, 10)]\n"
    points.element.locator('.ll-handle[data-place="0, 0"]').press("ArrowRight")
    points.control("points").wait()
    assert points_of(points)[0] == (1, 0)
    for _ in range(2):
        points.editor.press("ControlOrMeta+z")
    assert points.source == POINTS


def test_typing_a_point_moves_its_handle(points):
    points.write(POINTS.replace("(5, -2.0)", "(7, 1)"))
    expect(points.element.locator('.ll-handle[data-place="7, 1"]')).to_be_visible()
    points.write(POINTS.replace("'points': points", "'points': [[1, 2]]")).run()
    expect(points.control("points").element).to_contain_text("nothing to drag")
