import { element, VERBATIM } from "../core/dom";
import { text } from "../core/text";

/** The line in which the learner answers `input()`. */
export function answerBox(prompt: string, answer: (typed: string) => void): HTMLInputElement {
  const box = element("input", {
    class: "ll-answer",
    type: "text",
    "aria-label": prompt || text("output.answer"),
    placeholder: text("output.answer_hint"),
    autocomplete: "off",
    ...VERBATIM,
    enterkeyhint: "send",
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // Keeps Ctrl+Enter here from starting the cell again.
    event.stopPropagation();
    event.preventDefault();
    answer(box.value);
  });
  return box;
}

/** Takes the focus unless the learner is typing somewhere else. */
export function offerFocus(box: HTMLElement): void {
  const focused = document.activeElement;
  const typing = focused?.matches("input[type=text], input[type=search], textarea, [contenteditable=true]");
  if (!typing || box.closest("run-python")?.contains(focused)) box.focus();
}
