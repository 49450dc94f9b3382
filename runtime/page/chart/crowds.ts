// How much of a very large chart is drawn.

import { sort } from "d3-array";
import type { Series } from "./spec";

/** Past this many, markers become one picture, and lines and bars are thinned to what a screen can show. */
export const CROWD = 4000;
/** Shapes this many have long since covered each other, and more would only hold up the page. */
const MOST_SHAPES = { inSeries: 10_000, inAll: 20_000 };

function shapeCount(series: Series): number {
  return "values" in series ? series.values.length : "y2" in series ? series.x.length : 0;
}

/** For each of these series, one in how many of its shapes is drawn. The small ones are left whole. */
export function strides(together: Series[]): number[] {
  const counts = together.map(shapeCount);
  let [room, most] = [MOST_SHAPES.inAll, 0];
  sort(counts).forEach((count, index) => {
    most = Math.min(count, MOST_SHAPES.inSeries, room / (counts.length - index));
    room -= most;
  });
  return counts.map((count) => (count > most ? Math.ceil(count / Math.floor(most)) : 1));
}
