"""Gets the lines that `input()`, `sys.stdin` and `getpass` read."""

from .blocking import Waiter


class LineReader:
    def __init__(self, waiter: Waiter) -> None:
        self.waiter = waiter
        #: False in a cell that is left out if it has a prompt which nobody has answered.
        self.may_ask = True

    def read(self, *, echo: bool = True) -> str:
        """The next line, or an empty string where nobody can type."""
        waiter, journal = self.waiter, self.waiter.journal
        waiter.console.flush()
        if waiter.control.unwinding:
            waiter.control.refuse_to_wait()
        transcript = waiter.console.transcript
        if transcript is None or journal.input_ended:
            return ""
        prompt = transcript.prompt()
        answer = journal.recall(prompt)
        # A cell whose output is not shown must still show what it asks.
        is_unseen = answer is None and self.may_ask and not transcript.live
        if is_unseen and transcript.recent:
            transcript.screen.show({"type": "text", "stream": "stdout", "text": transcript.recent})
        if answer is None:
            answer = waiter.wait({"type": "input"}, may_block=self.may_ask).get("answer")
            journal.remember(prompt, answer)
        if answer is None:
            return ""
        echoed = f"{answer}\n" if echo else "\n"
        transcript.add_text("answer", echoed)
        if is_unseen:
            transcript.screen.show({"type": "text", "stream": "answer", "text": echoed})
        return f"{answer}\n"
