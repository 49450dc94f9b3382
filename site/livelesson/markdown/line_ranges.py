"""Reads the option `hl_lines`, which is written as for a listing: "2 4-6"."""

import re


def line_numbers(written: str, line_count: int) -> list[int]:
    """Raises ValueError, whose text is for the author."""
    numbers: set[int] = set()
    for piece in re.split(r"[\s,]+", re.sub(r"\s*[-–]\s*", "-", written).strip(" ,")):
        if not (match := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", piece)):
            raise ValueError(f'hl_lines="{written}" must be line numbers or ranges, as in hl_lines="2 4-6".')
        first, last = int(match[1]), int(match[2] or match[1])
        if first > last:
            raise ValueError(f'hl_lines has "{piece}", which runs backwards. Write "{last}-{first}".')
        if first < 1 or last > line_count:
            raise ValueError(f'hl_lines has "{piece}", but this cell\'s lines are 1 to {line_count}.')
        numbers.update(range(first, last + 1))
    return sorted(numbers)
