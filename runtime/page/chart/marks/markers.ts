// The circles, squares and other symbols that stand at points.

import { range } from "d3-array";
import type { Shape } from "../../../chart-spec";
import { type Box, contains, DENSE, type Point, pathOf, rounded } from "../svg/geometry";
import { densityImage } from "../svg/raster";
import { type Attributes, BACKGROUND, paths, svg } from "../svg/svg";
import type { Layer } from "./kind";

const MARKER: Attributes = {
  fill: "currentColor",
  style: `stroke:${BACKGROUND}`,
  "stroke-width": 1.5,
  "stroke-linejoin": "round",
  "paint-order": "stroke",
};

function around(radii: number[], corners: number, turn = 0): Point[] {
  return range(corners).map((index) => {
    const [angle, radius] = [(2 * Math.PI * (index + turn)) / corners, radii[index % radii.length]];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

/** Sized to look as heavy as a circle of radius 1. */
const CORNERS: Record<Exclude<Shape, "circle">, Point[]> = {
  square: around([1.25], 4, 0.5),
  triangle: around([1.42], 3),
  diamond: around([1.35, 1.1], 4),
  cross: around([1.25, 0.62, 1.25], 12, 0.5),
  star: around([1.5, 0.68], 10),
};

/** A marker's path from its centre, in relative moves, so that one string serves every point. */
function markerPath(shape: Shape, radius: number): string {
  if (shape === "circle") {
    const arc = `a${radius},${radius} 0 1 0`;
    return `m${-radius},0${arc} ${2 * radius},0${arc} ${-2 * radius},0z`;
  }
  const moves = CORNERS[shape].map(([x, y], index, corners) => {
    const [fromX, fromY] = corners[index - 1] ?? [0, 0];
    return `${index ? "l" : "m"}${rounded((x - fromX) * radius)},${rounded((y - fromY) * radius)}`;
  });
  return `${moves.join("")}z`;
}

export function markerSwatch({ style }: Layer): SVGElement[] {
  return [svg("path", { ...MARKER, d: `M13,7${markerPath(style.shape, 4)}` })];
}

interface MarkerOptions {
  /** For a series with no `size`. */
  radius: number;
  class: string;
  opacity?: number;
  /** Past this many, the rims of markers would rub out their neighbours. */
  mostRimmed: number;
  mostElements: number;
}

export function drawMarkers(
  { series, style }: Layer,
  points: Point[],
  box: Box,
  options: MarkerOptions,
): SVGElement[] {
  const visible = points.filter(([x, y]) => contains(box, x, y));
  if (visible.length > DENSE) return densityImage(visible, series.size ?? 1.2, box);
  const marker = markerPath(style.shape, series.size ?? options.radius);
  const opacity = options.opacity ?? (visible.length > 150 ? 0.7 : undefined);
  const pieces = visible.map((point) => pathOf([point]) + marker);
  const rim = visible.length > options.mostRimmed ? { "stroke-width": 0 } : {};
  const attributes = { class: options.class, "fill-opacity": opacity };
  return [svg("g", { ...MARKER, ...rim }, ...paths(pieces, options.mostElements, attributes))];
}
