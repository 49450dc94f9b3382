// Tells screen readers what a run came to, briefly and once it has settled.

import { element } from "./dom";
import { text } from "./text";

const SETTLE_MS = 250;
const MAX_CHARACTERS = 300;

/** On the page from the start, since screen readers ignore a live region that arrives with its text. */
export const announcer = element("div", { class: "ll-unseen ll-announcer", "aria-live": "polite" });
let timer: ReturnType<typeof setTimeout> | undefined;

export function announce(message: string): void {
  clearTimeout(timer);
  announcer.textContent = "";
  timer = setTimeout(() => announcer.append(message), SETTLE_MS);
}

/** An error's last line and explanation, or else the start of the text and the number of charts. */
export function summary(output: HTMLElement): string {
  const read = (selector: string) =>
    [...output.querySelectorAll(selector)].map((part) => part.textContent.trim());
  const failure = [
    ...read(".ll-traceback").map((report) => report.split("\n").at(-1)),
    ...read(".ll-explanation"),
  ];
  const words = (failure.length ? failure : read(".ll-text, .ll-value, .ll-note")).join(" ");
  const charts = output.querySelectorAll("figure.ll-chart").length;
  return [
    words.length > MAX_CHARACTERS ? text("output.excerpt", { start: words.slice(0, MAX_CHARACTERS) }) : words,
    charts ? text("output.charts", { count: charts }) : "",
  ].join(" ");
}
