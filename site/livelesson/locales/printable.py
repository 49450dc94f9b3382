"""Makes text from a lesson or a notebook safe for a terminal and for XML."""

import re

# XML cannot hold these, and a terminal would obey some of them.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", text)
