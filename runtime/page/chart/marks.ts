// Draws the kinds of series that are made of points.

import { range, sum } from "d3-array";
import { CROWD } from "./crowds";
import {
  boxAround,
  contains,
  isDrawn,
  merged,
  overlaps,
  type Point,
  pathOf,
  polygonOf,
  stretches,
  thinned,
} from "./geometry";
import { barValues } from "./labels";
import type { Layout } from "./layout";
import { outliner, pixels, rectangle } from "./outlines";
import { blocksOf, MARKER, markerPath, strokeOf } from "./paint";
import { cloud } from "./raster";
import type { Shown } from "./scene";
import type { PointSeries } from "./spec";
import { type Attributes, newId, svg } from "./svg";

const EVERYWHERE = { left: -1e200, top: -1e200, right: 1e200, bottom: 1e200 };

/** Separate paths let see-through shapes add up where they overlap, and draw faster than one vast path. */
function paths(pieces: string[], most: number, attributes: Attributes = { class: "ll-mark" }): SVGElement[] {
  const each = Math.ceil(pieces.length / Math.max(1, most));
  return range(0, pieces.length, each).map((first) =>
    svg("path", { ...attributes, d: pieces.slice(first, first + each).join("") }),
  );
}

export function clipped({ box }: Layout, ...children: SVGElement[]): SVGElement[] {
  const id = newId();
  const area = { x: box.left, y: box.top, width: box.right - box.left, height: box.bottom - box.top };
  return [svg("clipPath", { id }, svg("rect", area)), svg("g", { "clip-path": `url(#${id})` }, ...children)];
}

function markers(shown: Shown, points: Point[], radius: number, layout: Layout, share: number): SVGElement[] {
  const visible = points.filter(([x, y]) => contains(layout.box, x, y));
  if (visible.length > CROWD) return cloud(visible, shown.series.size ?? 1.2, layout.box);
  const marker = markerPath(shown.look.shape, shown.series.size ?? radius);
  const attributes = {
    class: shown.series.kind === "scatter" ? "ll-mark" : "ll-marker",
    "fill-opacity":
      (shown.series.kind === "scatter" ? shown.series.opacity : undefined) ??
      (visible.length > 150 ? 0.7 : undefined),
  };
  const pieces = visible.map((point) => pathOf([point]) + marker);
  // The rims of markers that crowd together would rub out their neighbours.
  const edge = visible.length > (shown.series.kind === "scatter" ? 150 : 25) ? { "stroke-width": 0 } : {};
  return [
    svg(
      "g",
      { ...MARKER, ...edge },
      ...paths(pieces, shown.series.kind === "scatter" ? 400 * share : 1, attributes),
    ),
  ];
}

/** `share` is this series' part of the chart's allowance of elements. */
export function drawScatter(shown: Shown<PointSeries>, layout: Layout, share: number): SVGElement[] {
  const { x, y } = shown.series;
  const radius = x.length <= 40 ? 4.5 : x.length <= 150 ? 3.5 : x.length <= 1000 ? 2.5 : 1.8;
  return markers(shown, pixels(x, y, shown.count, layout), radius, layout, share);
}

export function drawLine(shown: Shown<PointSeries>, layout: Layout, share: number): SVGElement[] {
  const { series, count } = shown;
  const points = pixels(series.x, series.y, count, layout);
  const whole = stretches(points, layout.box);
  const runs = count > CROWD ? whole.map(thinned) : whole;
  const crowded = count > CROWD && sum(runs, (run) => run.length) > CROWD / 4;
  const pieces = runs.flatMap((run) =>
    crowded ? range(0, run.length, 100).map((first) => run.slice(first, first + 101)) : [run],
  );
  const stroke = strokeOf(
    shown,
    crowded || share < 1 / 20 ? 1 : series.markers && series.x.length > 25 ? 1.5 : 2.25,
  );
  if (crowded) Object.assign(stroke, { "stroke-dasharray": undefined, "stroke-linecap": undefined });
  // A point with no neighbour, and the head of a growing path, would not show without a marker.
  const lone = whole.filter((run) => run.length === 1).flat();
  const marked = series.markers ? points : series.reveal ? [...lone, ...points.slice(-1)] : lone;
  return [
    svg("g", stroke, ...paths(pieces.map(pathOf), crowded ? 1000 * share : 1)),
    ...(marked.length
      ? markers(shown, marked, series.markers && series.x.length > 25 ? 2.5 : 3.5, layout, share)
      : []),
  ];
}

export function drawArea(shown: Shown<PointSeries>, layout: Layout, share: number): SVGElement[] {
  const { series, count } = shown;
  const tops = pixels(series.x, series.y, count, layout);
  const bottoms = series.low
    ? pixels(series.x, series.low, count, layout)
    : tops.map(([x]): Point => [x, layout.y.baseline]);
  const [upper, lower] = [tops, bottoms].map((edge) =>
    stretches(
      edge.map(
        (point, index): Point => (isDrawn(tops[index]) && isDrawn(bottoms[index]) ? point : [NaN, NaN]),
      ),
      EVERYWHERE,
    ).map((run) => (count > CROWD ? thinned(run) : run)),
  );
  const d = upper.map((run, index) => polygonOf([...run, ...lower[index].reverse()])).join("");
  const fill = { class: "ll-area", d, fill: "currentColor", "fill-opacity": series.opacity ?? 0.2 };
  const edges = (series.low ? [series.y, series.low] : [series.y]).flatMap((y) => {
    const width = series.width ?? (series.low ? 0.75 : undefined);
    return drawLine({ ...shown, series: { ...series, y, width, opacity: undefined } }, layout, share);
  });
  return [...clipped(layout, svg("path", fill)), ...edges];
}

/** Those of the sample that have no gap. They come one by one, since holding them all is what takes the time. */
function* drawnOutlines(shown: Shown, layout: Layout): Generator<Point[]> {
  const outline = outliner(shown, layout);
  for (let index = 0; index < shown.count; index += shown.look.stride) {
    const corners = outline(index);
    if (corners.every(isDrawn)) yield corners;
  }
}

export function drawSegments(shown: Shown, layout: Layout, share: number): SVGElement[] {
  const { kind, width } = shown.series;
  const whole = [...drawnOutlines(shown, layout)];
  const usualWidth = whole.length > 200 ? 1 : kind === "arrow" && whole.length < 10 ? 2.25 : 1.5;
  const pieces = whole.flatMap((ends) => stretches(ends, layout.box)).map(pathOf);
  const shafts = svg(
    "g",
    strokeOf(shown, usualWidth),
    ...paths(pieces, Math.min(pieces.length / 50, 400 * share)),
  );
  if (kind !== "arrow") return [shafts];
  const heads = whole
    .filter(([, tip]) => contains(layout.box, ...tip))
    .map((ends) => head(ends, width ?? usualWidth));
  const paint = { ...strokeOf(shown, usualWidth), fill: "currentColor", "stroke-dasharray": undefined };
  return [
    shafts,
    svg("g", paint, ...paths(heads, Math.min(heads.length / 50, 400 * share), { class: "ll-head" })),
  ];
}

function head([from, tip]: Point[], width: number): string {
  const angle = Math.atan2(from[1] - tip[1], from[0] - tip[0]);
  const length = Math.min(4 + 2.5 * width, Math.hypot(from[0] - tip[0], from[1] - tip[1]) / 2);
  const barb = (turn: number): Point => [
    tip[0] + length * Math.cos(angle + turn),
    tip[1] + length * Math.sin(angle + turn),
  ];
  return polygonOf([barb(-0.36), tip, barb(0.36)]);
}

function* visibleShapes(shown: Shown, layout: Layout): Generator<Point[]> {
  const { left, top, right, bottom } = layout.box;
  const view = { left: left - 1, top: top - 1, right: right + 1, bottom: bottom + 1 };
  for (const corners of drawnOutlines(shown, layout)) if (overlaps(boxAround(corners), view)) yield corners;
}

export function drawBoxes(shown: Shown, layout: Layout, share: number): SVGElement[] {
  const paint = { ...strokeOf(shown, 1), fill: "currentColor", "fill-opacity": shown.series.opacity ?? 0.16 };
  const pieces = Array.from(visibleShapes(shown, layout), polygonOf);
  return clipped(layout, svg("g", paint, ...paths(pieces, 400 * share)));
}

export function drawBlocks(shown: Shown, layout: Layout): SVGElement[] {
  const all = visibleShapes(shown, layout);
  const shapes =
    shown.count > CROWD
      ? merged(all).map(({ left, top, right, bottom }) => rectangle([left, bottom], [right, top]))
      : [...all];
  return [
    ...clipped(layout, ...blocksOf(shown, shapes.map(polygonOf).join(""))),
    ...barValues(shown, layout),
  ];
}
