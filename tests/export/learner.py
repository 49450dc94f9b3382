"""A learner in front of a SCORM package that an LMS has framed."""

from playwright.sync_api import expect

from livelesson.testing import Cell


class Learner:
    def __init__(self, page):
        self.page = page
        self.launch = page.frame_locator("iframe")
        self.lesson = self.launch.frame_locator("iframe")
        self.standing = self.launch.locator(".ll-launch-standing")
        self.warning = self.launch.get_by_role("alert")
        self.left_behind = self.launch.locator(".ll-launch-drafts li")
        expect(self.lesson.locator("h1")).to_be_visible()

    def sees(self, heading):
        expect(self.lesson.get_by_role("heading", level=1)).to_contain_text(heading)
        return self

    def turn_to(self, title):
        self.launch.get_by_role("combobox").select_option(label=title)
        return self.sees(title)

    def cell(self, id):
        return Cell(self.lesson.locator(f"#{id}"))

    def has_code(self, id, source):
        expect(self.cell(id).element).to_have_js_property("source", source)
        return self

    def answer(self, id, choice):
        question = self.lesson.locator(f"#{id}")
        question.get_by_label(choice).check()
        question.get_by_role("button", name="Check").click()
        expect(question).to_have_attribute("data-check", "passed" if choice == "right" else "failed")
        return self

    def has_passed(self, count):
        expect(self.standing).to_contain_text(f"{count} of")
        return self

    def leave(self):
        self.launch.get_by_role("button", name="Save and exit").click()
        expect(self.launch.get_by_text("You can close this window")).to_be_visible()
        return self

    def close(self):
        """Leave at once, without Save and exit, and return what the LMS then holds."""
        self.page.locator("iframe").evaluate("frame => { frame.src = 'about:blank' }")
        self.page.wait_for_function("['Finish', 'Terminate'].includes(lms.calls.at(-1))")
        return self.lms()

    def lms(self, what="committed"):
        return self.page.evaluate(f"lms.{what}")

    def leave_state(self):
        """Save and exit, and return what the LMS then holds."""
        calls = self.leave().lms("calls")
        assert self.lms("errors") == []
        assert calls.count("Initialize") == 1
        assert [call for call in calls if call in ("Finish", "Terminate")] == calls[-1:]
        return self.lms()
