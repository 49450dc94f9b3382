"""Lets the builds of one test process share a Python, as those of `mkdocs serve` do."""

from unittest.mock import patch

from livelesson.build.finish import Finisher


def keeping_python():
    """MkDocs keeps one plugin for the whole process, so its sandbox need only be left open."""
    return patch.object(Finisher, "close", lambda finisher: finisher.lost.clear())
