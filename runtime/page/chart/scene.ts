// What one frame of a chart shows, in the axes' own units.

import { pairs } from "d3-array";
import type { Layer } from "./looks";
import { fromUnits, toUnits } from "./scale";
import type { Axis, Chart, GridSeries, PointSeries, Series } from "./spec";

/** Bars or bins. A `bottom` of zero is the baseline, also on a log axis. */
export interface Blocks {
  left: number[];
  right: number[];
  bottom: number[];
  top: number[];
  stacked?: boolean;
}

export interface Shown<Kind extends Series = Series> extends Layer<Kind> {
  /** How many of its items this frame shows. */
  count: number;
  blocks?: Blocks;
}

export function isGrid(series: Series): series is GridSeries {
  return "z" in series;
}

export function itemCount(series: Series): number {
  return ("values" in series ? series.values : isGrid(series) ? series.z : series.x).length;
}

/** Joined arrows have one point more than they have arrows. */
function extraPoints(series: Series): number {
  return "joined" in series ? 1 : 0;
}

export function frameCount(chart: Chart): number {
  const revealed = chart.series.map((series) =>
    series.reveal ? itemCount(series) + extraPoints(series) : 0,
  );
  return Math.max(chart.frames?.length ?? 0, ...revealed);
}

/** `layers` are those of one frame. With no `frame`, nothing waits to be revealed. */
export function sceneOf(chart: Chart, layers: Layer[], frame = Number.POSITIVE_INFINITY): Shown[] {
  const scene = layers.map((layer): Shown => {
    const { series } = layer;
    const count = Math.min(itemCount(series), series.reveal ? frame + 1 - extraPoints(series) : Infinity);
    if (series.kind !== "histogram") return { ...layer, count };
    const blocks = { left: series.x, right: series.x2, bottom: series.y.map(() => 0), top: series.y };
    return { ...layer, count, blocks };
  });
  arrangeBars(
    chart,
    scene.filter((shown): shown is Shown<PointSeries> => shown.series.kind === "bar"),
  );
  return scene;
}

/** Where the bars stand, in the axis' even units: how many there are, their closest spacing, and whether any meet. */
function spacingOf(axis: Axis, bars: Shown<PointSeries>[]): { count: number; gap: number; meet: boolean } {
  const places: number[] = [];
  for (const { series } of bars) for (const x of series.x) if (x !== null) places.push(toUnits(axis, x));
  const sorted = new Float64Array(places).sort();
  let [gap, meet] = [Infinity, false];
  for (let index = 1; index < sorted.length; index++) {
    if (sorted[index] === sorted[index - 1]) meet = true;
    else gap = Math.min(gap, sorted[index] - sorted[index - 1]);
  }
  return { count: places.length, gap: axis.categories || gap === Infinity ? 1 : gap, meet };
}

function arrangeBars({ x: axis, stacked }: Chart, bars: Shown<PointSeries>[]): void {
  const { count, gap, meet } = spacingOf(axis, bars);
  const band = gap * (count <= 4 ? 0.6 : 0.76);
  // Series that never meet, such as one picked out in another colour, each keep the full width.
  const abreast = !stacked && meet;
  const width = abreast ? band / bars.length : band;
  const [rising, falling] = [new Map<number | null, number>(), new Map<number | null, number>()];
  bars.forEach((bar, order) => {
    const blocks: Blocks = { left: [], right: [], bottom: [], top: [], stacked };
    bar.series.x.forEach((x, index) => {
      const height = bar.series.y[index] ?? Number.NaN;
      const left = toUnits(axis, x ?? Number.NaN) - band / 2 + (abreast ? order * width : 0);
      const piles = height < 0 ? falling : rising;
      const bottom = stacked ? (piles.get(x) ?? 0) : 0;
      if (stacked) piles.set(x, bottom + (height || 0));
      blocks.left.push(fromUnits(axis, left));
      blocks.right.push(fromUnits(axis, left + width));
      blocks.bottom.push(bottom);
      blocks.top.push(bottom + height);
    });
    bar.blocks = blocks;
  });
}

/** The borders of a heat map's cells, halfway between its positions. */
export function cellEdges(axis: Axis, positions: number[]): number[] {
  const units = positions.map((position) => toUnits(axis, position));
  if (!units.length) return [];
  const even = axis.categories || units.length < 2;
  const [first, last] = [units[0], units[units.length - 1]];
  const before = even ? first - 1 : 2 * first - units[1];
  const after = even ? last + 1 : 2 * last - units[units.length - 2];
  return pairs([before, ...units, after], (a, b) => fromUnits(axis, (a + b) / 2));
}
