// Series whose items are the cells of a grid.

import { bisectCenter, pairs } from "d3-array";
import type { Axis, Column, Series } from "../../../chart-spec";
import type { Extent } from "../axes/extent";
import { fromUnits, type Scale, toUnits } from "../axes/scale";
import { contains } from "../svg/geometry";
import { axisField } from "./fields";
import type { Kind } from "./kind";
import { INSIDE_DISTANCE } from "./vertices";

/** `x` and `y` ascend, and `z` runs through all of `x` for each `y` in turn. */
export interface GridSeries extends Series {
  x: number[];
  y: number[];
  z: Column;
  zLabel?: string;
  zScale?: "linear" | "log";
  zRange?: [number | null, number | null];
}

export const gridData = {
  ownOpacity: true,
  count: ({ z }) => z.length,
  rowLength: ({ x }) => x.length,
  fields: ({ x, y, z, zLabel }, chart) => [
    axisField(chart, "x", (index) => x[index % x.length]),
    axisField(chart, "y", (index) => y[Math.floor(index / x.length)]),
    { id: "z", heading: zLabel ?? "z", at: (index) => z[index] },
  ],
  hitArea: ({ series: { x, y } }, layout) => ({
    anchor: (index) => [layout.x.at(x[index % x.length]), layout.y.at(y[Math.floor(index / x.length)])],
    nearest(pointer) {
      const index = cellAt(layout.y, y, pointer[1]) * x.length + cellAt(layout.x, x, pointer[0]);
      const inside = contains(layout.box, ...pointer) && !Number.isNaN(index);
      return [index, inside ? INSIDE_DISTANCE + 2 : Number.NaN];
    },
  }),
} satisfies Partial<Kind<GridSeries>>;

/** The axis runs from the first of `edges` to the last, with no padding. */
export function fillExtent(extent: Extent, edges: number[]): void {
  extent.includeFlush([...edges.slice(0, 1), ...edges.slice(-1)]);
  extent.filled = true;
}

/** NaN outside the grid. */
function cellAt(scale: Scale, positions: number[], pixel: number): number {
  const [value, edges] = [scale.valueAt(pixel), cellEdges(scale.axis, positions)];
  return value >= edges[0] && value <= edges[positions.length] ? bisectCenter(positions, value) : Number.NaN;
}

/** The borders of a grid's cells, halfway between its positions. */
export function cellEdges(axis: Axis, positions: number[]): number[] {
  const units = positions.map((position) => toUnits(axis, position));
  if (!units.length) return [];
  const even = axis.categories || units.length < 2;
  const [first, last] = [units[0], units[units.length - 1]];
  const before = even ? first - 1 : 2 * first - units[1];
  const after = even ? last + 1 : 2 * last - units[units.length - 2];
  return pairs([before, ...units, after], (a, b) => fromUnits(axis, (a + b) / 2));
}
