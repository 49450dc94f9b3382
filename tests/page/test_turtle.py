"""Turtle drawings in the page, and games in each engine. tests/kernel/test_turtle.py has the logic."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

GAMES = """
# Games

```python run id="waits"
import turtle
screen, player = turtle.Screen(), turtle.Turtle()
screen.setup(400, 200)
screen.onkeypress(lambda: print("n down"), "n")
screen.onkey(lambda: print("n up"), "n")
screen.onclick(lambda x, y: print("click", abs(x) < 2, abs(y) < 2))
screen.listen()
screen.mainloop()
print("closed")
```

```python run id="loops"
import turtle
def main():
    turtle.tracer(0)
    turtle.onkey(lambda: print("Hello,", turtle.textinput("", "Name?")), "a")
    turtle.onkey(turtle.bye, "q")
    turtle.listen()
    while True:
        turtle.left(1)
        turtle.update()
main()
```
"""


@pytest.fixture(scope="module")
def games(build_site):
    return build_site({"index.md": GAMES})


# One engine with JSPI, and one without.
@pytest.mark.parametrize("engine", ["chromium", "webkit"], indirect=True)
def test_games_hear_keys_and_clicks_and_give_way(engine, games):
    def shows(cell, words):
        engine.wait_for(f"document.querySelector('#{cell} .ll-output').textContent.includes({words!r})")

    def start(cell):
        engine.press(cell, "Run Python")
        engine.wait_for(f"document.activeElement.matches('#{cell} [data-play=on] [role=application]')")

    engine.goto(games.url)
    engine.wait_for("document.querySelectorAll('.ll-turtle polygon').length === 2")
    engine.evaluate("addEventListener('keydown', () => { window.themeHeard = true })")
    start("waits")
    engine.type("#waits .ll-turtle-picture", "nx")
    engine.click("#waits .ll-turtle-picture")
    shows("waits", "n down\nn up\nclick True True\n")
    assert not engine.evaluate("window.themeHeard")
    engine.press_tab()
    assert engine.evaluate("document.activeElement.textContent") == "Close window"

    start("loops")
    assert engine.wait_for_state("waits") == "done"
    shows("waits", "closed")
    engine.type("#loops .ll-turtle-picture", "a")
    engine.wait_for_state("loops", "waiting")
    engine.type("#loops .ll-answer", "Ada\n")
    shows("loops", "Hello, Ada")
    engine.type("#loops .ll-turtle-picture", "q")
    assert engine.wait_for_state("loops") == "done"


def test_a_drawing_is_described_and_downloads_as_svg(lesson):
    cell = lesson("from turtle import *\nspeed(0)\ntitle('My art')\nfd(50)\nwrite('<b>&\\0')").run()
    picture = cell.output.get_by_role("img")
    assert picture.get_attribute("aria-label").startswith("Turtle drawing. My art. Lines: 1. Colours: black.")
    with cell.element.page.expect_download() as download:
        cell.press("Download SVG")
    assert download.value.suggested_filename == "My-art.svg"
    file = ElementTree.parse(download.value.path())
    assert (file.find("{*}polyline").get("points"), file.findtext(".//{*}tspan")) == ("0 0 50 0", "<b>& ")


def test_step_through_shows_the_drawing_as_of_each_step(lesson):
    steps = lesson("import turtle\nturtle.fd(10)\nturtle.fd(10)").step_through()
    line = steps.element.locator("polyline")
    expect(line).to_have_count(0)
    steps.last()
    expect(line).to_have_attribute("points", "0 0 10 0 20 0")
    steps.back()
    expect(line).to_have_attribute("points", "0 0 10 0")
