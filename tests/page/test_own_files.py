"""The files that a learner adds are kept in the browser."""

import pytest
from playwright.sync_api import expect

PAGE = """---
files: [houses.csv]
---
# Files

```python run id="read" manual
import glob
print({name: open(name, "rb").read() for name in sorted(glob.glob("*.txt"))})
```
"""
LISTED = "livelesson-files/1/test-course/"
NO_PYTHON = "delete globalThis.WebAssembly;"
TROUBLES = {
    "blocked": "Object.defineProperty(window, 'localStorage', {get() { throw new Error('Blocked') }})",
    "list full": "Storage.prototype.setItem = () => { throw new Error('Full') }",
    "full": "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }",
    "no learner id": "window.livelessonShelf = {keys: () => [], get: () => null}",
}


@pytest.fixture(scope="module")
def site(build_site):
    return build_site({"index.md": PAGE, "houses.csv": "50,150"})


def open_files(page):
    page.locator(".ll-menu > button").click()
    page.get_by_role("button", name="Files", exact=True).click()
    return page.get_by_role("dialog")


def add(page, name, content=b"mine"):
    dialog = open_files(page)
    dialog.locator("input").set_input_files({"name": name, "mimeType": "", "buffer": content})
    expect(dialog.get_by_role("status")).to_contain_text(name)
    told = dialog.get_by_role("status").inner_text()
    page.keyboard.press("Escape")
    return told


def without_python(visit, site, script=""):
    lesson = visit()
    lesson.page.context.add_init_script(NO_PYTHON + script)
    return lesson.open(site.url).page


def test_a_file_outlives_a_reload_until_any_tab_removes_it(site, visit):
    lesson = visit(site.url)
    add(lesson.page, "mine.txt", b"old")
    add(lesson.page, "mine.txt", b"\x00\xff")
    cell = lesson.reload().cell("read")
    assert cell.run().text == "{'mine.txt': b'\\x00\\xff'}\n"
    stale = lesson.page.get_by_text("Out of date: your files have changed")
    assert stale.count() == 0

    other = lesson.page.context.new_page()
    other.add_init_script(NO_PYTHON)
    other.goto(site.url)
    open_files(other).get_by_role("button", name="Remove mine.txt").click()
    expect(stale).to_have_count(1)
    assert cell.run().text == "{}\n"
    assert other.evaluate(IN_DATABASE, "getAllKeys") == []
    assert other.evaluate("Object.keys(localStorage)") == []


IN_DATABASE = """(method, ...given) => new Promise((done) => {
  const opening = indexedDB.open("livelesson-files-1");
  opening.onupgradeneeded = () => opening.result.createObjectStore("contents");
  opening.onsuccess = () => {
    const store = opening.result.transaction("contents", "readwrite").objectStore("contents");
    const asking = store[method](...given);
    asking.transaction.oncomplete = () => done(asking.result);
  };
})"""


def test_version_1_opens_and_a_file_whose_content_has_gone_is_reported(site, visit):
    lesson = visit(site.url)
    content = {"stamp": "2 abc", "base64": "aGk="}
    lesson.page.evaluate(f"given => ({IN_DATABASE})('put', ...given)", [content, f"{LISTED}kept.txt"])
    lesson.page.evaluate(f"localStorage['{LISTED}kept.txt'] = localStorage['{LISTED}gone.txt'] = '2 abc'")
    assert lesson.reload().cell("read").run().text == "{'kept.txt': b'hi'}\n"
    expect(lesson.page.locator("live-lesson .ll-notice")).to_contain_text("Add again or remove: gone.txt")


@pytest.mark.parametrize("trouble", TROUBLES)
def test_a_file_that_cannot_be_saved_is_held_with_a_notice(site, visit, trouble):
    page = without_python(visit, site, TROUBLES[trouble])
    assert "Added mine.txt" in add(page, "mine.txt")
    expect(page.locator("live-lesson")).to_contain_text(
        "Not saved, because storage is blocked or full: mine.txt"
    )
    expect(open_files(page).get_by_role("listitem").last).to_contain_text("4 bytes, not saved")


def test_learners_of_an_lms_do_not_see_each_others_files(site, visit):
    shelf = "window.livelessonShelf = {keys: () => [], get: () => null, owner: location.search}"
    page = without_python(visit, site, shelf)
    page.goto(f"{site.url}?ada")
    add(page, "houses.csv")
    for learner, files in [("bob", "from the lesson"), ("ada", "4 bytes")]:
        page.goto(f"{site.url}?{learner}")
        expect(open_files(page).get_by_role("listitem")).to_contain_text([files])
    expect(page.locator("live-lesson")).to_contain_text("your own file in place of the lesson’s: houses.csv")


def test_a_double_click_on_remove_removes_one_file(site, visit):
    page = without_python(visit, site)
    for name in ("a.txt", "b.txt", "c.txt"):
        add(page, name)
    dialog = open_files(page)
    # Where the next row's button will be once this row has gone, and the dialog has centred itself again.
    box = dialog.get_by_role("button", name="Remove a.txt").bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + box["height"] - 2)
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(dialog.get_by_role("button", name="Remove a.txt")).to_have_count(0)
    page.keyboard.press("Escape")
    add(page, "d.txt")
    assert sorted(page.evaluate("Object.keys(localStorage)")) == [f"{LISTED}{name}.txt" for name in "bcd"]
