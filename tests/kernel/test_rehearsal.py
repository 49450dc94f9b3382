"""Nobody sees a rehearsal, so only a test can tell that it still reaches what it is meant to."""

from kernel.rehearsal import REHEARSALS


def test_the_rehearsals_print_plot_fail_check_and_trace(ask, host):
    seen = []
    for request in REHEARSALS:
        ask(request)
        seen += host.events
    assert {"text", "chart", "error", "check", "trace"} <= {event["type"] for event in seen}
    assert [event["name"] for event in seen if event["type"] == "error"] == ["NameError"]
    assert [event["passed"] for event in seen if event["type"] == "check"] == [True]
