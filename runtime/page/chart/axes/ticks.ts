// Chooses ticks whose labels fit.

import { max } from "d3-array";
import { textWidth } from "../svg/svg";
import type { Scale, Tick } from "./scale";

export const TICK_LINE = 14;
const MOST_LINES = 3;
const LONGEST_SLANT = 110;
export const SLANT_DEGREES = 40;

/** How the labels lie under the x axis: level, on as many lines as they need, or else slanted and cut to a length. */
export interface LabelLayout {
  width: number;
  slanted: boolean;
  height: number;
}

export function widest(labels: string[]): number {
  return max(labels, (label) => textWidth(label)) ?? 0;
}

export function labelsOf(ticks: Tick[]): string[] {
  return ticks.map(({ label }) => label);
}

export function chooseTicks(x: Scale, y: Scale, equalAspect: boolean, whole: boolean[]): [Tick[], Tick[]] {
  if (!equalAspect) {
    const span = x.domain[1] - x.domain[0];
    const each = whole[0] && span <= Math.min(14, x.length / 30) ? span : 0;
    return [spaced(x, Math.max(4, x.length / 80, each), whole[0]), y.ticks(y.length / 55, whole[1])];
  }
  // Equal axes get equal steps, so that the grid is one of squares.
  const spacing = Math.min(60, Math.min(x.length, y.length) / 2.5);
  const both = whole.every(Boolean);
  return [spaced(x, x.length / spacing, both), y.ticks(y.length / spacing, both)];
}

function spaced(x: Scale, count: number, whole: boolean): Tick[] {
  const ticks = x.ticks(count, whole);
  const most = x.length / (widest(labelsOf(ticks)) + 12);
  return ticks.length > most ? x.ticks(most / 1.5, whole) : ticks;
}

export function wrapText(label: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of label.split(/(?<=\s)/)) {
    const joined = lines.at(-1) + word;
    if (lines.length && textWidth(joined.trimEnd()) <= width) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

export function labelLayoutFor(categories: string[] | undefined, length: number): LabelLayout {
  if (!categories) return { width: length, slanted: false, height: TICK_LINE };
  const width = Math.max(20, length / categories.length - 6);
  const labels = categories.map((label) => wrapText(label, width));
  const lines = max(labels, (label) => label.length) ?? 1;
  if (lines <= MOST_LINES && widest(labels.flat().map((line) => line.trimEnd())) <= width) {
    return { width, slanted: false, height: lines * TICK_LINE };
  }
  const slant = Math.min(widest(categories), LONGEST_SLANT);
  return {
    width: slant,
    slanted: true,
    height: TICK_LINE + slant * Math.sin((SLANT_DEGREES * Math.PI) / 180),
  };
}
