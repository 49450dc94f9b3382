import pytest
from playwright.sync_api import expect


@pytest.fixture
def groups(follow):
    return follow("groups/")


def stale(lesson):
    return lesson.page.locator("run-python:has([data-stale])").evaluate_all("all => all.map(cell => cell.id)")


def test_a_later_cell_runs_first_and_gives_away_no_prediction(groups):
    assert groups.cell("third").run().text == "third 21\n"
    assert [groups.cell(id).origin for id in ("first", "alone", "second")] == ["live", "built", "built"]
    assert (groups.cell("first").state, groups.cell("second").text) == ("done", "")
    expect(groups.page.get_by_text("start = 10")).to_have_count(0)


def test_an_edit_makes_later_outputs_stale_until_they_are_run(groups):
    first, third = groups.cell("first"), groups.cell("third")
    groups.cell("second").run()
    third.run()
    first.write("rate = 3\nprint('rate', rate)")
    assert stale(groups) == ["first", "second", "third"]
    expect(third.element).to_contain_text("an earlier cell has changed")

    first.run()
    assert stale(groups) == ["second", "third"]
    assert (third.run().text, groups.cell("second").text) == ("third 31\n", "scaled 30\n")
    assert stale(groups) == []


def test_undoing_an_edit_clears_the_marks(groups):
    first = groups.cell("first")
    original = first.source
    first.write("rate = 9")
    assert stale(groups) == ["first", "third"]
    first.write(original)
    assert stale(groups) == []


def test_a_deleted_definition_is_gone(groups):
    groups.cell("third").run()
    groups.cell("first").write("print('no rate')")
    assert groups.cell("second").run().error == ("NameError", 1)


def test_a_failure_shows_in_its_own_cell_and_is_named_in_the_later_one(groups):
    first = groups.cell("first").write("rate = 2\nrate / 0")
    third = groups.cell("third").run()
    assert (first.state, first.error) == ("error", ("ZeroDivisionError", 2))
    expect(first.element.locator(".ll-error-line")).to_have_text("rate / 0")
    assert third.state == "error"
    expect(third.output).to_contain_text("The rate")
    expect(third.button("Try again")).to_have_count(0)
    third.button("Go to that cell").click()
    expect(first.button("Run Python")).to_be_focused()
    expect(first.element).to_be_in_viewport()


def test_a_failure_holds_up_no_cell_that_uses_nothing_of_it(groups):
    first = groups.cell("first").write("rate = 2\nprnt(rate)")
    third = groups.cell("third").write("6 + 6 ** 2").run()
    assert (first.error, third.value, third.state) == (("NameError", 2), "42", "done")
    expect(third.button("Go to that cell")).to_have_count(0)


COUNT = "import js\njs.runs = getattr(js, 'runs', 0) + 1\nrate = js.runs"


def test_an_earlier_cell_is_not_run_twice(groups):
    groups.cell("first").write(COUNT)
    third = groups.cell("third").write("print(rate)")
    count = third.run().text
    groups.cell("alone").run()
    groups.cell("second").run()
    assert third.write("print(js.runs)").run().text == count


def test_a_prompt_holds_up_no_cell_that_does_not_need_its_answer(groups):
    name, greet = groups.cell("name"), groups.cell("greet")
    assert (greet.write("6 + 6 ** 2").run().value, name.state, name.text) == ("42", "idle", "")
    assert name.run().state == "waiting"
    assert (greet.write("7 * 7").run().value, groups.cell("alone").run().state) == ("49", "done")
    assert name.answer("Ada").text == "Name? Ada\n"
    assert greet.write("print(name)").run().text == "Ada\n"


def test_a_cell_that_gave_way_while_waiting_can_be_stopped(groups):
    name = groups.cell("name").run()
    groups.cell("alone").run()
    assert name.stop().state == "stopped"
    assert name.run().answer("Ada").text == "Name? Ada\n"


def test_a_stopped_cell_runs_again_only_for_a_cell_that_needs_it(groups):
    first = groups.cell("first").write("import time\nrate = 2\nprint('going')\ntime.sleep(999)").start()
    expect(first.output).to_contain_text("going")
    first.stop()
    assert groups.cell("third").write("6 + 6 ** 2").run().value == "42"
    third = groups.cell("third").write("rate").start()
    first.wait_for("running")
    expect(third.stop().output).to_contain_text("Stopped before this cell began")


def test_random_numbers_agree_between_cells(groups):
    roll, echo = groups.cell("roll"), groups.cell("echo")
    built = roll.text
    rolled = echo.run().text
    assert roll.text == rolled != built
    assert echo.run().text == rolled
    assert stale(groups) == []

    assert roll.run().text != rolled
    assert stale(groups) == ["echo"]
    assert echo.run().text == roll.text


def test_an_answer_is_asked_for_once_in_the_cell_that_asks(groups):
    name, greet = groups.cell("name"), groups.cell("greet")
    greet.start()
    name.answer("Ada")
    assert greet.wait_for("done").text == "Hello Ada\n"
    assert greet.write("print(name * 2)").run().text == "AdaAda\n"
    assert name.text == "Name? Ada\n"


def test_a_prompt_from_a_cell_that_shows_nothing_is_asked_in_the_cell_that_was_run(groups):
    second = groups.cell("second").write("scaled = int(input('How many? '))")
    third = groups.cell("third").run()
    assert (third.origin, third.text) == ("live", "How many? ")
    assert (third.answer("4").text, second.text) == ("How many? 4\nthird 5\n", "")
    assert third.run().text == "third 5\n"


def test_a_later_run_waits_for_the_answer_that_an_earlier_one_is_asking_for(groups):
    name = groups.cell("name").run()
    greet = groups.cell("greet").start()
    name.answer("Grace")
    assert greet.wait().text == "Hello Grace\n"


def test_run_all_runs_every_cell(groups):
    groups.page.get_by_role("button", name="Run all").click()
    groups.cell("name").answer("Ada")
    expect(groups.page.get_by_role("button", name="Run all")).to_be_visible()
    assert {(cell.state, cell.origin) for cell in groups.cells} == {("done", "live")}
    assert groups.cell("second").text == "scaled 20\n"
    assert groups.cell("roll").text == groups.cell("echo").text
    assert stale(groups) == []


def test_stop_all_ends_the_running_cell_and_those_behind_it(follow):
    lesson = follow()
    lesson.page.get_by_role("button", name="Run all").click()
    lesson.cell("guess").wait_for("waiting")
    lesson.page.get_by_role("button", name="Stop all").click()
    expect(lesson.page.get_by_role("button", name="Run all")).to_be_visible()
    assert [cell.state for cell in lesson.cells] == ["done", "done", "error", "done", "stopped", "stopped"]


def test_a_double_click_on_run_all_does_not_stop_it(groups):
    groups.page.get_by_role("button", name="Run all").dblclick()
    groups.cell("name").answer("Ada")
    assert groups.cell("greet").wait_for("done").text == "Hello Ada\n"
