"""Turtle graphics: a turtle draws as it moves.

from turtle import *

for side in range(4):
    forward(100)
    left(90)
"""

# runtime/kernel/turtle/module.py gives this module its names.
