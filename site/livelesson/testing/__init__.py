"""Drives a built site in a real browser. `livelesson test` uses it, and so can your own pytest tests."""

from .browser import NoBrowserError, launch_chromium
from .cell import Cell
from .chart import Chart
from .learning import Control, Question, Stepper
from .lesson import Lesson
from .server import serve
from .verifying import verify_cell, verify_page, verify_question, verify_solution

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
