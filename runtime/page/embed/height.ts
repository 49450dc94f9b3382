// How tall a frame must be for one cell or question. The page is laid out as the frame will show it,
// measured and put back, all before the browser paints.

import type { Cell } from "../cell/cell";
import { footer, isolate } from "./view";

/** For a few more lines of code or output, or a check's verdict. */
const SPARE_HEIGHT = 70;

const pageHeight = () => document.body.offsetHeight;

export function frameHeight(shown: HTMLElement): number {
  const { scrollX: left, scrollY: top } = window;
  const link = footer("");
  const restore = isolate(shown);
  shown.after(link);
  document.body.classList.add("ll-embed-measuring");
  const height = shown.matches("run-python") ? heightOnceRun(shown as Cell) : heightOnceAnswered(shown);
  document.body.classList.remove("ll-embed-measuring");
  link.remove();
  restore();
  scrollTo({ left, top, behavior: "instant" });
  return height + SPARE_HEIGHT;
}

/** A `predict` cell, or an exercise whose starter fails, withholds its saved result until it is run. */
function heightOnceRun(cell: Cell): number {
  const { output, spec } = cell;
  if (!cell.hasAttribute("data-withheld") || output.origin === "live") return pageHeight();
  function show(events: typeof spec.built = []): void {
    output.begin("built", true);
    for (const event of events) output.add(event);
    void output.finish();
  }
  show(spec.built);
  const height = pageHeight();
  show();
  return height;
}

/** Each answer that is chosen shows its feedback. */
function heightOnceAnswered(question: HTMLElement): number {
  function heightWith(feedback: HTMLElement[]): number {
    for (const each of feedback) each.hidden = false;
    const height = pageHeight();
    for (const each of feedback) each.hidden = true;
    return height;
  }
  const unseen = [...question.querySelectorAll<HTMLElement>(".ll-feedback[hidden]")];
  if (question.dataset.kind === "several") return heightWith(unseen);
  return Math.max(pageHeight(), ...unseen.map((each) => heightWith([each])));
}
