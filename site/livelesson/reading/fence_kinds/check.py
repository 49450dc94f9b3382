"""`python check`: the code that judges a cell, and so makes it an exercise."""

from .attached import Attached


class Check(Attached):
    name = "check"
