"""runtime/page/lms/packing.ts, on its own."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bundle import bundled

ROUND_TRIP = """async ([marks, records, room]) => {
    const spare = packing.roomForRecords(room, marks.passed.length + marks.tried.length);
    const { text, keys } = await packing.packRecords(records, spare);
    const data = packing.suspendData(marks, text, room);
    const read = packing.readSuspendData(data);
    return [data, read.marks, [...keys], await packing.unpackRecords(read.records)];
}"""

codes = st.lists(st.text("abXY09-_", min_size=6, max_size=6), max_size=10)
marks = st.fixed_dictionaries(
    {"score": st.sampled_from([0, 33.33, 62.5, 100]), "passed": codes, "tried": codes}
)
sources = st.lists(st.text(max_size=200), max_size=8)


@pytest.fixture(scope="module")
def page(visit_for_module):
    page = visit_for_module().page
    page.add_script_tag(content=bundled("runtime/page/lms/packing.ts", "--global-name=packing").decode())
    return page


@settings(max_examples=40)
@given(marks, sources, st.integers(140, 700))
def test_every_mark_and_each_record_that_was_taken_comes_back(page, marks, sources, room):
    records = [[f"key {number}", {"source": source}] for number, source in enumerate(sources)]
    data, read, taken, unpacked = page.evaluate(ROUND_TRIP, [marks, records, room])
    assert data.isascii() and len(data) <= room
    assert read == marks
    assert unpacked == [record for record in records if record[0] in taken]


def test_a_long_record_does_not_keep_out_short_ones(page):
    records = [["long", "".join(map(chr, range(0x4E00, 0x5E00)))], ["short", "x = 1"]]
    assert page.evaluate(ROUND_TRIP, [{"passed": [], "tried": []}, records, 4096])[2] == ["short"]
