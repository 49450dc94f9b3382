// Lines of equal value over a grid, shaded between.

import { ticks } from "d3-array";
import { contours } from "d3-contour";
import { formatValue } from "../axes/format";
import type { Layout } from "../axes/layout";
import { logTicks, type Scale } from "../axes/scale";
import { ColorScale } from "../marks/color-scale";
import { fillExtent, type GridSeries, gridData } from "../marks/grid";
import type { Kind, Layer, Mark } from "../marks/kind";
import { resampled } from "../marks/resample";
import { lineSwatch, strokeOf } from "../marks/stroke";
import {
  type Box,
  clamp,
  clipLine,
  contains,
  overlaps,
  type Point,
  pathOf,
  polygonOf,
} from "../svg/geometry";
import { clipped, HALO, MUTED, svg, textWidth } from "../svg/svg";

interface ContourSeries extends GridSeries {
  /** Roughly how many lines to draw, or their values. */
  levels?: number | number[];
  fill?: boolean;
}

const GAP: Point = [Number.NaN, Number.NaN];

/** Contours lie under other series, so they stay pale. */
const colorScaleOf = (layer: Layer<ContourSeries>) => new ColorScale(layer, { strongest: 0.36 });

export const contour: Kind<ContourSeries> = {
  ...gridData,
  extend: (extent, series) => fillExtent(extent, series[extent.name]),
  shades: ({ fill }) => fill !== false,
  ramp: (layer) => colorScaleOf(layer).ramp(),
  swatch: lineSwatch,
  draw,
};

function levelsOf({ levels = 10 }: ContourSeries, { domain, log }: ColorScale): number[] {
  if (Array.isArray(levels)) return levels;
  const [low, high] = domain;
  const round = log && high / low >= 30 ? logTicks(domain, levels) : ticks(low, high, levels);
  return round.filter((level) => level > low && level < high);
}

function draw(mark: Mark<ContourSeries>, layout: Layout): SVGElement[] {
  const series = { ...mark.series, ...resampled(mark.series) };
  const colors = colorScaleOf(mark);
  const tracer = contours().size([series.x.length, series.y.length]);
  const [across, up] = [placer(series.x, layout.x), placer(series.y, layout.y)];
  const place = ([column, row]: number[]): Point => [across(column), up(row)];
  const onBorder = ([column, row]: number[]) =>
    Math.min(column, row, series.x.length - column, series.y.length - row) < 0.25;
  const trace = (level: number) => tracer.contour(series.z as number[], level).coordinates.flat();
  const traced = levelsOf(series, colors).map((level) => ({ level, rings: trace(level) }));

  // Each band lies on those below it, and adds what brings their total to its own opacity.
  const floor = { level: colors.domain[0], rings: series.fill === false ? [] : trace(-Number.MAX_VALUE) };
  const bands = (series.fill === false ? [] : [floor, ...traced]).map(({ level, rings }, index, all) => {
    const under = index ? colors.opacity(all[index - 1].level) : 0;
    return svg("path", {
      d: rings.map((ring) => polygonOf(ring.map(place))).join(""),
      "fill-opacity": String((colors.opacity(level) - under) / (1 - under) || 0),
    });
  });
  // A traced ring closes along the grid's border, which is no part of the contour.
  const lines = traced.map(({ level, rings }) => {
    const open = rings.map((ring) => {
      const first = ring.findIndex(onBorder);
      const turned = first < 0 ? ring : [...ring.slice(first), ...ring.slice(1, first)];
      return turned.map((point) => (onBorder(point) ? GAP : place(point)));
    });
    return {
      level,
      runs: open.flatMap((ring) => clipLine(ring, layout.box)).filter((run) => run.length > 1),
    };
  });
  const alone = lines.length === 1;
  return [
    ...clipped(layout.box, svg("g", { fill: "currentColor", "fill-rule": "evenodd" }, ...bands)),
    svg(
      "g",
      {
        ...strokeOf(mark, alone ? 2 : 1),
        "stroke-opacity": alone || series.fill === false ? undefined : 0.55,
      },
      ...lines.map(({ runs }) => svg("path", { class: "ll-mark", d: runs.map(pathOf).join("") })),
    ),
    // The legend already says what a lone, named contour is.
    ...(alone && series.name ? [] : [levelLabels(lines, layout.box)]),
  ];
}

/** d3 puts the grid's nth position at n + ½. The positions need not be evenly spaced. */
function placer(positions: number[], scale: Scale): (place: number) => number {
  const pixels = positions.map((position) => scale.at(position));
  return (place) => {
    const along = clamp(place - 0.5, 0, pixels.length - 1);
    const before = Math.min(Math.floor(along), pixels.length - 2);
    return pixels[before] + (pixels[before + 1] - pixels[before]) * (along - before);
  };
}

/** One label on each contour that has space for it, as near as can be to the one before, so that they form a row. */
function levelLabels(lines: { level: number; runs: Point[][] }[], box: Box): SVGElement {
  const group = svg("g", { ...HALO, "stroke-opacity": 0.75, "font-size": 10.5, "text-anchor": "middle" });
  const taken: Box[] = [];
  let near: Point = [box.right - (box.right - box.left) * 0.3, box.top + (box.bottom - box.top) * 0.2];
  for (const { level, runs } of lines) {
    const label = formatValue(level, 4);
    const half = textWidth(label, 10.5) / 2 + 5;
    const around = ([x, y]: Point) => ({ left: x - half, top: y - 9, right: x + half, bottom: y + 9 });
    let [best, least]: [Point | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
    for (const point of runs.filter((run) => run.length > 8).flat()) {
      const distance = (point[0] - near[0]) ** 2 + (point[1] - near[1]) ** 2;
      if (distance >= least) continue;
      const bounds = around(point);
      const fits = contains(box, bounds.left, bounds.top) && contains(box, bounds.right, bounds.bottom);
      if (fits && !taken.some((other) => overlaps(bounds, other))) [best, least] = [point, distance];
    }
    if (!best) continue;
    near = best;
    taken.push(around(best));
    group.append(svg("text", { x: best[0], y: best[1], dy: "0.35em", style: `fill:${MUTED}` }, label));
  }
  return group;
}
