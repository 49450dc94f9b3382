// Where the items of a series fall, in pixels.

import { mean, range, sum } from "d3-array";
import type { Point } from "./geometry";
import type { Layout } from "./layout";
import type { Shown } from "./scene";
import type { Column } from "./spec";

export function pixels(xs: Column, ys: Column, count: number, { x, y }: Layout): Point[] {
  const points: Point[] = [];
  for (let index = 0; index < count; index++) points.push([x.at(xs[index]), y.at(ys[index])]);
  return points;
}

/** Gives an item's one point, its two ends, or its four corners from the baseline up and over. */
export function outliner({ series, blocks }: Shown, layout: Layout): (index: number) => Point[] {
  const { x, y, box } = layout;
  if (blocks) {
    const { baseline } = y;
    const level = (value: number) => (value === 0 ? baseline : y.at(value));
    return (index) => {
      const left = x.at(blocks.left[index]);
      const right = x.at(blocks.right[index]);
      const seam = Math.min(1, (right - left) / 12);
      return rectangle([left + seam, level(blocks.bottom[index])], [right - seam, level(blocks.top[index])]);
    };
  }
  if ("values" in series) {
    const across = (at: number): Point[] => [box.left, box.right].map((side) => [side, at]);
    const down = (at: number): Point[] => [box.bottom, box.top].map((side) => [at, side]);
    const { kind, values } = series;
    return (index) => (kind === "hline" ? across(y.at(values[index])) : down(x.at(values[index])));
  }
  const start = (index: number): Point => [x.at(series.x[index]), y.at(series.y[index])];
  if (!("y2" in series)) return (index) => [start(index)];

  const end = (index: number): Point => [x.at(series.x2[index]), y.at(series.y2[index])];
  if (series.kind === "rectangles") return (index) => rectangle(start(index), end(index));
  if (series.kind !== "squares") return (index) => [start(index), end(index)];
  const turn = falls(range(series.x.length).map(end)) ? -1 : 1;
  return (index) => square(start(index), end(index), turn);
}

export function outlines(shown: Shown, layout: Layout): Point[][] {
  return range(shown.count).map(outliner(shown, layout));
}

export function rectangle(from: Point, to: Point): Point[] {
  return [from, [from[0], to[1]], to, [to[0], from[1]]];
}

function square(from: Point, to: Point, turn: number): Point[] {
  const [across, down] = [turn * (from[1] - to[1]), turn * (to[0] - from[0])];
  return [from, to, [to[0] + across, to[1] + down], [from[0] + across, from[1] + down]];
}

/** Residuals end on the fitted line. Its direction says which side keeps their squares clear of it. */
function falls(ends: Point[]): boolean {
  const middle = mean(ends, ([x]) => x) ?? 0;
  return sum(ends, ([x, y]) => (x - middle) * y) > 1e-6;
}
