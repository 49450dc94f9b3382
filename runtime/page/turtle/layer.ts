// Numbered things, in order from back to front.
// A browser paints a whole <svg> again after any change to it, so a large drawing is spread over many *sheets*.

import type { Box, Change, Mark } from "./frame";
import { drawMarks, svg } from "./marks";

export const STROKES = {
  fill: "none",
  "fill-rule": "evenodd",
  "stroke-linecap": "round",
  "stroke-linejoin": "round",
};
const SHEET_POINTS = 6000;

interface Sheet {
  root: SVGElement;
  points: number;
}

export class Layer {
  private sheets: Sheet[] = [];
  private readonly drawn = new Map<number, { node: SVGElement; sheet: Sheet; points: number }>();
  private readonly end: Node;
  private highest = 0;
  private viewBox = "0 0 1 1";

  constructor(
    private readonly parent: HTMLElement,
    private readonly images: Record<number, string>,
  ) {
    this.end = parent.appendChild(new Text());
  }

  look(view: Box): void {
    this.viewBox = view.join(" ");
    for (const { root } of this.sheets) root.setAttribute("viewBox", this.viewBox);
  }

  change(changes: Change[]): void {
    for (const [number, marks] of changes) {
      const old = this.drawn.get(number);
      if (marks) {
        const next = old ?? this.above(number);
        const [node, sheet, points] = [
          drawMarks(marks, this.images),
          next?.sheet ?? this.topSheet(),
          cost(marks),
        ];
        sheet.root.insertBefore(node, next?.node ?? null);
        sheet.points += points;
        this.drawn.set(number, { node, sheet, points });
      } else this.drawn.delete(number);
      old?.node.remove();
      if (old) old.sheet.points -= old.points;
    }
    for (const { root } of this.sheets.slice(0, -1)) if (!root.firstChild) root.remove();
    this.sheets = this.sheets.filter(({ root }) => root.parentNode);
  }

  private topSheet(): Sheet {
    const top = this.sheets.at(-1);
    if (top && top.points < SHEET_POINTS) return top;
    const sheet = {
      root: svg("svg", { ...STROKES, viewBox: this.viewBox, "aria-hidden": "true" }),
      points: 0,
    };
    this.parent.insertBefore(sheet.root, this.end);
    this.sheets.push(sheet);
    return sheet;
  }

  /** A turtle that was hidden comes back to its place among the others. */
  private above(number: number) {
    this.highest = Math.max(this.highest, number);
    if (number === this.highest) return undefined;
    const later = [...this.drawn.keys()].filter((each) => each > number);
    return this.drawn.get(later.reduce((low, each) => Math.min(low, each), Infinity));
  }
}

/** In points of a line. An element costs a few by itself. */
function cost(marks: Mark[]): number {
  return marks.reduce((sum, mark) => sum + 2 + ("line" in mark ? mark.line.length / 2 : 2), 0);
}
