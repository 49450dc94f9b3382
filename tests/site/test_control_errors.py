"""What the build says about a malformed control."""

from livelesson.runtime.controls import control_errors, read_controls

FAULTS = [
    ("x = 1  # @slidr 0 2", "Did you mean `@slider`?"),
    ("# @slider 0 2", "must end the line"),
    ("x = 1 + 1  # @slider 0 2", "one plain value"),
    ("x, y = 1, 1  # @slider 0 2", "one plain value"),
    ("f(x=1, y=1)  # @slider 0 2", "one plain value"),
    ("x += 1  # @slider 0 2", "one plain value"),
    ("x = 'a'  # @slider 0 2", "one plain value"),
    ("x = [1, 2, 3]  # @drag", "one plain value"),
    ("x = 1  # @slider 2 0", "the lower one first"),
    ("x = 1  # @slider 0 2 0.1", "two numbers"),
    ("x = 1  # @slider 0,5 2", "cannot read `0,5`"),
    ("x = 1  # @slider 0 2 step=0", "above zero"),
    ("x = 1  # @slider 0 2 step=3", "no larger"),
    ("x = 1  # @slider 0 2 step", "cannot read `step`"),
    ("x = 1  # @slider 0 2 stp=1", "no option `stp`"),
    ("x = 1  # @slider 0 2 log", "above zero"),
    ("x = 3  # @slider 0 2", "outside"),
    ("x = 'a'  # @choice a b", "quotes"),
    ("x = 'a'  # @choice “a” “b”", "cannot read `“a”`"),
    ("x = 'a'  # @choice 'a' \"a\"", "different"),
    ("x = 'c'  # @choice 'a' 'b'", "not one of"),
    ("x = [1, 2]  # @drag axis=z", "`x` or `y`"),
    ("x = [1, 2]  # @drag", "nothing to drag"),
    (f"x = {[[0, 0]] * 501}  # @drag", "at most 500"),
]


def test_the_build_names_the_file_line_and_cause_of_each_fault():
    built = [{"type": "text", "stream": "stdout", "text": "no chart"}]
    specs = [
        {"file": "page.md", "line": 10 * number, "source": f"pass\n{source}", "built": built}
        for number, (source, _) in enumerate(FAULTS)
    ]
    reports = zip(specs, read_controls(specs), strict=True)
    errors = [error for spec, report in reports for error in control_errors(spec, report)]
    assert [(error.file, error.line) for error in errors] == [("page.md", spec["line"] + 2) for spec in specs]
    assert [
        error.cause for error, (_, cause) in zip(errors, FAULTS, strict=True) if cause not in error.cause
    ] == []


def test_space_is_kept_for_each_control_and_none_for_a_string_also_from_the_cache(build_site, build_project):
    source = "x = 1  # @slider 0 2\ns = 'y = 1  # @slider 0 2'\nz = 1  # @choice 1 2"
    site = build_site({"index.md": f"# Controls\n\n```python run\n{source}\n```\n"})
    for built in (site, build_project(site.project)):
        assert "--ll-rows:2" in (built.folder / "index.html").read_text(encoding="utf-8")
