"""`python check`: the code that judges a cell, and so makes it an exercise."""

from livelesson.markdown.fence_kinds.attached import Attached


class Check(Attached):
    name = "check"
