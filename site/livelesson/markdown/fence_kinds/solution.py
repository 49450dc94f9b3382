"""`python solution`: the author's answer to an exercise."""

from livelesson.json_type import Json
from livelesson.markdown.fence_kinds.attached import Attached
from livelesson.markdown.lesson import Lesson
from livelesson.markdown.page import Page
from livelesson.markdown.placeholders import Placeholder
from livelesson.markdown.withheld_solutions import withhold


class Solution(Attached):
    name = "solution"

    def prepare(self, data: Json, page: Page | None) -> Json:
        return withhold(data, page.project) if page and page.project else data

    def conclude(self, lesson: Lesson, placeholder: Placeholder) -> None:
        name = placeholder.data["options"]["for"]
        # After another mistake, the check may be there but unread.
        if not lesson.problems and "check" not in lesson.cells_by_id[name].spec:
            lesson.fault(
                placeholder.data["line"], f'A solution needs a check. Add a fence: python check for="{name}"'
            )
