// A bar for each category or number. Several series stand side by side, or are stacked.

import type { Axis, Chart } from "../../../chart-spec";
import { formatCompact } from "../axes/format";
import type { Layout } from "../axes/layout";
import { fromUnits, toUnits } from "../axes/scale";
import { type Bars, barItems, barVertices } from "../marks/bars";
import type { Kind } from "../marks/kind";
import { type PointSeries, pointData } from "../marks/points";
import { boxAround, contains, isDrawn } from "../svg/geometry";
import { BACKGROUND, FOREGROUND, svg, textWidth } from "../svg/svg";

interface BarSeries extends PointSeries {
  showValues?: boolean;
  /** These two come not from the kernel but from `transform`, which runs before anything reads them. */
  bars: Bars;
  stacked?: boolean;
}

const NARROWEST_LABELLED_BAR = 4;

const items = barItems(({ bars }: BarSeries) => bars, 0.92);

export const bar: Kind<BarSeries> = {
  ...pointData,
  ...items,
  transform,
  draw: (mark, layout) => [
    ...items.draw(mark, layout),
    ...(mark.series.showValues ? [valueLabels(mark.series, layout)] : []),
  ],
};

/** Where the bars stand, in the axis' even units: how many there are, their closest spacing, and whether any meet. */
function spacingOf(axis: Axis, together: BarSeries[]): { count: number; gap: number; meet: boolean } {
  const places: number[] = [];
  for (const series of together) for (const x of series.x) if (x !== null) places.push(toUnits(axis, x));
  const sorted = new Float64Array(places).sort();
  let [gap, meet] = [Infinity, false];
  for (let index = 1; index < sorted.length; index++) {
    if (sorted[index] === sorted[index - 1]) meet = true;
    else gap = Math.min(gap, sorted[index] - sorted[index - 1]);
  }
  return { count: places.length, gap: axis.categories || gap === Infinity ? 1 : gap, meet };
}

function transform(together: BarSeries[], { x: axis, stacked }: Chart): BarSeries[] {
  const { count, gap, meet } = spacingOf(axis, together);
  const band = gap * (count <= 4 ? 0.6 : 0.76);
  // Series that never meet, such as one picked out in another colour, each keep the full width.
  const sideBySide = !stacked && meet;
  const width = sideBySide ? band / together.length : band;
  const [rising, falling] = [new Map<number | null, number>(), new Map<number | null, number>()];
  return together.map((series, order) => {
    const bars: Bars = { left: [], right: [], bottom: [], top: [] };
    series.x.forEach((x, index) => {
      const height = series.y[index] ?? Number.NaN;
      const left = toUnits(axis, x ?? Number.NaN) - band / 2 + (sideBySide ? order * width : 0);
      const piles = height < 0 ? falling : rising;
      const bottom = stacked ? (piles.get(x) ?? 0) : 0;
      if (stacked) piles.set(x, bottom + (height || 0));
      bars.left.push(fromUnits(axis, left));
      bars.right.push(fromUnits(axis, left + width));
      bars.bottom.push(bottom);
      bars.top.push(bottom + height);
    });
    return { ...series, bars, stacked };
  });
}

function valueLabels(series: BarSeries, layout: Layout): SVGElement {
  const group = svg("g", { fill: "currentColor", "text-anchor": "middle", "font-weight": 600 });
  const vertices = barVertices(series.bars, layout);
  series.y.forEach((height, index) => {
    const corners = vertices(index);
    if (!corners.every(isDrawn)) return;
    const { left, top, right, bottom } = boxAround(corners);
    if (right - left < NARROWEST_LABELLED_BAR) return;
    const value = height ?? 0;
    const label = formatCompact(value);
    const x = (left + right) / 2;
    const beyond = value < 0 ? bottom + 13 : top - 5;
    const inside = series.stacked || beyond < 10 || beyond > layout.box.bottom;
    const y = inside ? (Math.max(top, layout.box.top) + Math.min(bottom, layout.box.bottom)) / 2 + 4 : beyond;
    if (textWidth(label) > (right - left) * 1.25 || (inside && bottom - top < 13)) return;
    const paint = inside ? { style: `color:${BACKGROUND}` } : { style: `color:${FOREGROUND}` };
    if (contains(layout.box, x, Math.max(y, layout.box.top)))
      group.append(svg("text", { x, y, ...paint }, label));
  });
  return group;
}
