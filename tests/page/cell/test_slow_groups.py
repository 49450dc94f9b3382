"""Earlier cells that take long, or take Python with them."""

import pytest

PAGE = """# Slow

```python run manual group="g" id="slow"
import js, time
js.runs = getattr(js, "runs", 0) + 1
time.sleep(1.6)
base = 10
```

```python run manual group="g" id="scaled"
factor = 1  # @slider 1 9
print(base * factor, js.runs)
```
"""
DRAG = """async (cell) => {
  const slider = cell.querySelector("input[type=range]");
  const shown = new Set();
  cell.addEventListener("ll-output", () => shown.add(cell.querySelector(".ll-output").textContent));
  for (let move = 0; !shown.size; move++) {
    slider.value = 2 + (move % 7);
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  slider.dispatchEvent(new Event("change"));
  return [...shown];
}"""


@pytest.fixture(scope="module")
def slow(build_site, visit_for_module):
    return visit_for_module(build_site({"index.md": PAGE}).url)


def test_a_drag_waits_once_for_a_slow_earlier_cell_and_shows_no_interrupt(slow):
    cell = slow.cell("scaled")
    cell.element.locator("input[type=range]").wait_for()
    [first] = cell.element.evaluate(DRAG)
    assert first.split() in [[str(10 * factor), "1"] for factor in range(2, 9)]
    assert cell.wait_for("done").write("print(js.runs)").run().text == "1\n"


@pytest.mark.console_error("fatal error", "exit")
def test_a_cell_that_crashed_python_is_left_out_of_later_runs(slow):
    assert slow.cell("slow").write("import os\nos._exit(1)").run().state == "error"
    assert slow.cell("scaled").write("6 + 6 ** 2").run().value == "42"
