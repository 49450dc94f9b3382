from functools import cache

import pytest

from export.courses import GRADED, export, write_project
from export.learner import Learner
from export.moodle import MoodleFiles, WithoutPython, add_player, scorm_again


@pytest.fixture(scope="session")
def graded_project(tmp_path_factory):
    return write_project(tmp_path_factory.mktemp("project"), GRADED)


@pytest.fixture(scope="session")
def package(graded_project, tmp_path_factory):
    """`package(edition)` is the graded course, exported and unzipped."""
    return cache(
        lambda edition: export(
            graded_project, tmp_path_factory.mktemp("lms") / "package", "scorm", "--edition", edition
        )
    )


@pytest.fixture(scope="session")
def player_url(serve):
    return cache(lambda folder, host=WithoutPython: serve(add_player(folder).parent, host) + "player.html")


@pytest.fixture
def launch(package, player_url, visit):
    """Open a package under scorm-again: on a new computer, or `on` the one that another learner used.

    With `clock`, the test can move that computer's time through `page.clock`.
    """

    def launch(
        edition="1.2", held=None, *, learner="ada", on=None, folder=None, before="", python=False, clock=False
    ):
        page = on.page.context.new_page() if on else visit().page
        if clock:
            page.clock.install()
        page.add_init_script(scorm_again(edition, learner, held or {}) + f"\n{before}")
        page.goto(player_url(folder or package(edition), MoodleFiles if python else WithoutPython))
        return Learner(page)

    return launch
