"""One lesson as its author publishes it again and again. No cell has an `id` unless its edition says so."""

BLANK = "# Write your answer here"
SLIDER = "rate = 2  # @slider 0 9 step=1"
QUESTIONS = {
    "sum": "Add up a list.",
    "reverse": "Reverse a string.",
    "count": "Count the vowels.",
}


def cell(source=BLANK, options=""):
    return f"```python run manual {options}\n{source}\n```\n\n"


def edition(*questions, introduction="Answer each question.\n\n", named=False):
    """Questions are numbered in order, so all those after a new one are renumbered."""
    asked = "".join(
        f"**Question {number}.** {QUESTIONS[name]}\n\nYour answer:\n\n{cell(options=f'id={name}' * named)}"
        for number, name in enumerate(questions, 1)
    )
    return f"# Practice\n\n{introduction}{asked}## Rates\n\n{cell(SLIDER, 'title=Rate')}"


#: The questions of each edition, in order. The last cell, which has a slider, is in all of them.
ORDERS = {
    "index": ("sum", "reverse"),
    "inserted": ("count", "sum", "reverse"),
    "removed": ("reverse",),
    "alone": ("sum",),
    "reordered": ("reverse", "sum"),
    "replaced": ("count", "reverse"),
}
EDITIONS = {name: edition(*order) for name, order in ORDERS.items()} | {
    "named": edition("reverse", "sum", named=True),
    "reworded": edition("sum", "reverse").replace("Add up", "Total"),
    "rewrapped": edition("sum", "reverse").replace("Add up", "Add\nup").replace("\n", "\r\n"),
    "bare2": "# Practice\n\nTry these.\n\n" + cell() * 2,
    "bare3": "# Practice\n\nTry these.\n\n" + cell() * 3,
    "numbered2": "# Practice\n\n" + "".join(f"## Exercise {n}\n\n{cell()}" for n in (1, 2)),
    "numbered3": "# Practice\n\n" + "".join(f"## Exercise {n}\n\n{cell()}" for n in (1, 2, 3)),
}
OTHER_LESSON = "# Another lesson\n\n" + cell("other = 1", "id=other")
