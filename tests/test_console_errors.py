"""Every browser test fails on a console error. These see that each engine's errors are heard."""

import json

import pytest

from livelesson.testing import verify_page

PLACES = ("page", "frame", "worker")


def failing(place):
    return f"""
        console.warn("{place} warned");
        console.error("{place} logged");
        Promise.reject(new Error("{place} rejected"));
        throw new Error("{place} threw");"""


# This worker is made as Python's is.
WORKER = f"new Blob([{json.dumps(failing('worker'))}], {{type: 'text/javascript'}})"
FILES = {
    "index.html": '<script src="page.js"></script><iframe src="frame.html"></iframe>',
    "frame.html": '<script src="frame.js"></script>',
    "page.js": f"new Worker(URL.createObjectURL({WORKER})); {failing('page')}",
    "frame.js": failing("frame"),
}


@pytest.mark.console_error("(page|frame|worker) (logged|rejected|threw)")
def test_errors_are_heard_from_pages_frames_and_workers(engine, serve, tmp_path, console_errors):
    for name, content in FILES.items():
        (tmp_path / name).write_text(content)
    engine.goto(serve(tmp_path))
    wanted = [f"{place} {way}" for place in PLACES for way in ("logged", "rejected", "threw")]
    engine.wait_until(lambda: all(error in "".join(console_errors) for error in wanted), console_errors)
    assert "warned" not in "".join(console_errors)


@pytest.mark.console_error("foreseen|surprise")
def test_an_authors_test_hears_each_error_once_unless_it_is_allowed(visit):
    lesson = visit()
    lesson.page.evaluate("console.error('foreseen'); console.error('surprise')")
    with pytest.raises(AssertionError, match=r"errors:\nsurprise[^\n]*$"):
        verify_page(lesson, "foreseen")
    verify_page(lesson)
