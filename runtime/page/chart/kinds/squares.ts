// A square with each pair of points as one side. It is square on the screen, whatever the axes.

import { mean, range, sum } from "d3-array";
import type { Layout } from "../axes/layout";
import type { Kind } from "../marks/kind";
import { type PairSeries, pairData, pairEnds } from "../marks/pairs";
import { pixels } from "../marks/points";
import { polygonItems, type Vertices } from "../marks/vertices";
import type { Point } from "../svg/geometry";

export const squares: Kind<PairSeries> = {
  ...pairData,
  ...polygonItems(vertices),
  overhang: ({ series, count }, layout) => range(count).flatMap(vertices(series, layout)),
};

function vertices(series: PairSeries, layout: Layout): Vertices {
  const ends = pairEnds(series, layout);
  const turn = falls(pixels(series.x2, series.y2, series.x.length, layout)) ? -1 : 1;
  return (index) => square(...ends(index), turn);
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
