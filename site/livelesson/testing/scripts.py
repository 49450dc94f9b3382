"""Runs JavaScript on an element, with less waiting than Playwright's own ways."""

import json
from typing import Any

from playwright.sync_api import Locator

OPEN_ANCESTORS = """element => {
  for (let box = element; box; box = box.parentElement) {
    if (box.matches("details")) box.open = true;
    if (!box.matches(".tabbed-block, .tabbed-set:not(.tabbed-alternate) > .tabbed-content")) continue;
    const panes = [...box.parentElement.children].filter(other => other.className === box.className);
    box.closest(".tabbed-set").querySelectorAll(":scope > input")[panes.indexOf(box)].checked = true;
  }
}"""
AWAIT_MATCH = """(element, [selector, seconds]) => new Promise(resolve => {
  const end = () => { watcher.disconnect(); clearTimeout(timer); resolve(element.matches(selector)); };
  const look = () => element.matches(selector) && end();
  const watcher = new MutationObserver(look), timer = setTimeout(end, seconds * 1000);
  watcher.observe(element, {attributes: true, childList: true, subtree: true});
  look();
})"""


def ask(element: Locator, script: str, argument: Any = None) -> Any:
    """As `Locator.evaluate`, for a result that is JSON, in one round trip instead of three."""
    as_json = f"async (element, argument) => JSON.stringify(await ({script})(element, argument) ?? null)"
    if_there = f"(found, argument) => found.length === 1 && ({as_json})(found[0], argument)"
    # Only `evaluate` waits for an element that is yet to come, and explains one that is ambiguous.
    return json.loads(element.evaluate_all(if_there, argument) or element.evaluate(as_json, argument))


def comes_to_match(element: Locator, selector: str, seconds: float) -> bool:
    """Playwright's own waiting looks ever less often, which would add up to a second."""
    return bool(ask(element, AWAIT_MATCH, [selector, seconds]))


def reveal(element: Locator) -> None:
    """Opens the collapsed blocks and tabs around an element, as a learner would before using it."""
    ask(element, OPEN_ANCESTORS)
