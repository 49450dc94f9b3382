"""A downloaded script has display() and IPython.display, whether or not IPython is installed."""

import subprocess
import sys

from livelesson.build.downloads import _set_up

CELL = """
from IPython.display import *
import helper
handle = display(Markdown("# a"), 2, display_id=True)
clear_output(wait=True)
handle.update(Math("x"))
print("end")
"""


def test_a_script_and_its_helper_module_display_as_text(tmp_path):
    (tmp_path / "helper.py").write_text("clear_output()\ndisplay('helper')")
    set_up = "\n".join(piece["text"] for piece in _set_up("", has_helpers=True))
    (tmp_path / "lesson.py").write_text(set_up + CELL, encoding="utf-8")
    printed = subprocess.check_output([sys.executable, tmp_path / "lesson.py"], text=True)
    assert printed == "'helper'\n# a\n2\nx\nend\n"
