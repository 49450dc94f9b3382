"""Values that draw themselves, and the files that a cell writes."""

import base64

import pytest


def value_with(method, result):
    return f"class Thing:\n def __repr__(self): return 'a thing'\n def {method}(self, **_): {result}\nThing()"


@pytest.mark.parametrize(
    ("method", "result", "format", "data"),
    [
        ("_repr_html_", "return '<b>é</b>'", "html", "<b>é</b>"),
        ("_repr_svg_", "return b'<svg/>'", "svg", "<svg/>"),
        ("_repr_png_", "return b'PNG', {'width': 3}", "png", "UE5H"),
        ("_repr_jpeg_", "return b'JPG'", "jpeg", "SlBH"),
        ("_repr_latex_", "return '$x$'", "latex", "$x$"),
        ("_repr_markdown_", "return '*x*'", "markdown", "*x*"),
        ("_repr_mimebundle_", "return {'text/plain': 'x', 'text/html': '<i>'}", "html", "<i>"),
    ],
)
def test_a_value_that_draws_itself(run, method, result, format, data):
    result = run(value_with(method, result))
    assert result.of("rich") == [{"type": "rich", "format": format, "data": data, "text": "a thing"}]
    assert result.value is None


@pytest.mark.parametrize(
    ("size", "hint"),
    [
        ('stroke-width="9" width="1in" height="48"', {"width": 96, "ratio": 2}),
        ("height='30' viewBox='-5,-5,20,10'", {"width": 60, "ratio": 2}),
        ('width="100%" viewBox="0 0 20.0 10.0"', {"ratio": 2}),
        ('width="9" viewBox="0 0 0 0"', None),
    ],
)
def test_a_drawing_says_how_large_it_is(run, size, hint):
    markup = f"<?xml version='1.0'?><svg {size}><rect width='1' height='1'/></svg>"
    assert run(value_with("_repr_svg_", f"return {markup!r}")).last("rich").get("size") == hint


@pytest.mark.parametrize("result", ["return None", "raise NotImplementedError"])
def test_a_value_that_declines_shows_its_repr(run, result):
    assert run(value_with("_repr_html_", result)).value == "a thing"


def test_classes_and_objects_that_claim_every_attribute_show_their_repr(run):
    assert run(value_with("_repr_html_", "return 'x'") + ".__class__").value == "<class '__main__.Thing'>"
    assert run("from unittest.mock import Mock\nMock()").value.startswith("<Mock")


def test_a_failing_or_wrong_drawing_is_an_error(run):
    error = run(value_with("_repr_html_", "1 / 0")).error
    assert (error["name"], error["place"]["line"]) == ("ZeroDivisionError", 3)
    assert "must return text or bytes, not int" in run(value_with("_repr_svg_", "return 3")).error["message"]


def test_an_oversized_drawing_gets_a_note(run):
    result = run(value_with("_repr_html_", "return 'x' * 5_000_001"))
    assert (result.notes, result.of("rich")) == (["rich.too_large"], [])


def test_written_files_are_offered_byte_for_byte_within_limits(run):
    [event] = run("open('é.bin', 'wb').write(b'\\x00\\xff\\r\\n')").of("file")
    assert (event["name"], base64.b64decode(event["data"])) == ("é.bin", b"\x00\xff\r\n")
    large = run("open('a', 'wb').truncate(20_000_001)\nopen('b', 'w').close()")
    assert (large.notes, [event["name"] for event in large.of("file")]) == (["files.no_download"], ["b"])
    many = run("for n in range(25): open(str(n), 'w').close()")
    assert (many.notes, len(many.of("file"))) == (["files.many_written"], 20)
