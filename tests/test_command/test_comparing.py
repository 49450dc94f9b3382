import pytest

from livelesson.testing.comparing import INCIDENTAL


@pytest.mark.parametrize(
    ("built", "live", "same"),
    [
        ("<A object at 0x1f>", "<A object at 0x2e0>", True),
        ("<Python>:3: UserWarning", "<Cell 5>:3: UserWarning", True),
        ('File "<Python>", line 2', 'File "<Cell 5>", line 2', True),
        ('File "<Python>", line 2', 'File "<Cell 5>", line 3', False),
        ("{'__file__': '<Python>'}", "{'__file__': '<Cell 5>'}", True),
        ("3/3 [00:00<00:00,  3.28it/s]", "3/3 [00:01<00:00, 12.5it/s]", True),
        ("2/3 [00:00<00:00,  3.28it/s]", "3/3 [00:00<00:00,  3.28it/s]", False),
        ("[1, 1/2]", "[1, 1/3]", False),
        ("0x1f <b>", "0x2e <b>", False),
    ],
)
def test_only_what_is_incidental_is_ignored(built, live, same):
    assert (INCIDENTAL.sub("", built) == INCIDENTAL.sub("", live)) == same
