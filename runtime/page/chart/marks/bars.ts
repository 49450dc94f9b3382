// Series whose items are upright bars.

import type { Series } from "../../../chart-spec";
import type { Layout } from "../axes/layout";
import { type Box, boxAround, DENSE, type Point, polygonOf, rectangle } from "../svg/geometry";
import { BACKGROUND, clipped, newId, svg } from "../svg/svg";
import type { Kind, Layer } from "./kind";
import { SWATCH_SQUARE } from "./stroke";
import { middle, type Vertices, vertexHitArea, visibleItems } from "./vertices";

/** The edges of each bar. A `bottom` of zero is the baseline, also on a log axis. */
export type Bars = Record<"left" | "right" | "bottom" | "top", number[]>;

const HATCHES = ["", "M-1,7L7,-1M-1,1L1,-1M5,7L7,5", "M3,3h0", "M-1,-1L7,7M5,-1L7,1M-1,5L1,7"];

/** Part of a kind whose items are bars, filled with this opacity. */
export function barItems<Data extends Series>(barsOf: (series: Data) => Bars, opacity: number) {
  return {
    pattern: "hatch",
    swatch: (layer) => paintBars(layer, SWATCH_SQUARE, opacity),
    extend(extent, series) {
      const { left, right, top } = barsOf(series);
      for (const column of extent.name === "x" ? [left, right] : [top]) extent.include(column);
      if (extent.name === "y") extent.includeFlush([0]);
    },
    hitArea: (mark, layout) =>
      vertexHitArea(mark, layout, barVertices(barsOf(mark.series), layout), (corners) =>
        middle(corners.slice(1, 3)),
      ),
    draw(mark, layout) {
      const visible = visibleItems(mark, layout, barVertices(barsOf(mark.series), layout));
      const shapes =
        mark.count > DENSE
          ? merged(visible).map(({ left, top, right, bottom }) => rectangle([left, bottom], [right, top]))
          : [...visible];
      return clipped(layout.box, ...paintBars(mark, shapes.map(polygonOf).join(""), opacity));
    },
  } satisfies Partial<Kind<Data>>;
}

/** A bar's four corners, from the baseline up and over. */
export function barVertices(bars: Bars, { x, y }: Layout): Vertices {
  const { baseline } = y;
  const level = (value: number) => (value === 0 ? baseline : y.at(value));
  return (index) => {
    const left = x.at(bars.left[index]);
    const right = x.at(bars.right[index]);
    const seam = Math.min(1, (right - left) / 12);
    return rectangle([left + seam, level(bars.bottom[index])], [right - seam, level(bars.top[index])]);
  };
}

function paintBars({ style }: Layer, d: string, opacity: number): SVGElement[] {
  // The hairline keeps the lowest bar in sight.
  const edge = { stroke: "currentColor", "stroke-width": 0.5 };
  const fill = svg("path", { class: "ll-mark", d, fill: "currentColor", "fill-opacity": opacity, ...edge });
  if (!style.hatch) return [fill];
  const id = newId();
  const lines = {
    style: `stroke:${BACKGROUND}`,
    "stroke-width": style.hatch === 2 ? 2 : 1,
    "stroke-linecap": "round",
    opacity: 0.38,
  };
  const tile = { id, width: 6, height: 6, patternUnits: "userSpaceOnUse" };
  return [
    fill,
    svg("pattern", tile, svg("path", { d: HATCHES[style.hatch], ...lines })),
    svg("path", { d, fill: `url(#${id})` }),
  ];
}

/** Joins bars that touch within one column of pixels, where they could not be told apart. */
function merged(bars: Iterable<Point[]>): Box[] {
  const kept: Box[] = [];
  const latestIn = new Map<number, Box>();
  for (const corners of bars) {
    const bar = boxAround(corners);
    const column = Math.floor(bar.left);
    const other = latestIn.get(column);
    if (
      other &&
      bar.top <= other.bottom &&
      other.top <= bar.bottom &&
      Math.max(bar.right, other.right) < column + 2
    ) {
      other.left = Math.min(other.left, bar.left);
      other.right = Math.max(other.right, bar.right);
      other.top = Math.min(other.top, bar.top);
      other.bottom = Math.max(other.bottom, bar.bottom);
    } else {
      kept.push(bar);
      latestIn.set(column, bar);
    }
  }
  return kept;
}
