"""Drives a built site in a real browser. `livelesson test` uses it, and so can your own pytest tests."""

from livelesson.testing.browser import NoBrowserError, launch_chromium
from livelesson.testing.cell import Cell
from livelesson.testing.chart import Chart
from livelesson.testing.learning import Control, Question, Stepper
from livelesson.testing.lesson import Lesson
from livelesson.testing.server import serve
from livelesson.testing.verifying import verify_cell, verify_page, verify_question, verify_solution

__all__ = [
    "Cell",
    "Chart",
    "Control",
    "Lesson",
    "NoBrowserError",
    "Question",
    "Stepper",
    "launch_chromium",
    "serve",
    "verify_cell",
    "verify_page",
    "verify_question",
    "verify_solution",
]
