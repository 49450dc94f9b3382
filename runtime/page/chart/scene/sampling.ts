// How much of a very large chart is drawn.

import { sort } from "d3-array";

/** Shapes this many have long since covered each other, and more would only hold up the page. */
const MOST_SHAPES = { inSeries: 10_000, inAll: 20_000 };

/** Given how many shapes each series has: one in how many of them is drawn. Small series are left whole. */
export function strides(counts: number[]): number[] {
  let [budget, most] = [MOST_SHAPES.inAll, 0];
  sort(counts).forEach((count, index) => {
    most = Math.min(count, MOST_SHAPES.inSeries, budget / (counts.length - index));
    budget -= most;
  });
  return counts.map((count) => (count > most ? Math.ceil(count / Math.floor(most)) : 1));
}
