import { button, element, singleClick } from "./dom";

export type Choice = [label: string, press: () => void];

/** Messages on a cell or a lesson, at most one on each topic. */
export class Notices {
  readonly box = element("div", { class: "ll-notices", "aria-live": "polite" });
  private readonly shown = new Map<string, HTMLElement>();

  /** `focusAfter` takes the focus when the notice that had it goes. */
  constructor(private readonly focusAfter: () => HTMLElement | null) {}

  show(topic: string, message: string, ...choices: Choice[]): void {
    if (this.shown.get(topic)?.firstChild?.textContent === message) return;
    this.clear(topic);
    const buttons = choices.map(([label, press]) => button(label, singleClick(press)));
    const notice = element(
      "div",
      { class: "ll-notice", "data-topic": topic },
      element("span", {}, message),
      ...buttons,
    );
    this.shown.set(topic, notice);
    this.box.append(notice);
  }

  clear(topic: string): void {
    const notice = this.shown.get(topic);
    if (notice?.contains(document.activeElement)) this.focusAfter()?.focus();
    notice?.remove();
    this.shown.delete(topic);
  }
}
