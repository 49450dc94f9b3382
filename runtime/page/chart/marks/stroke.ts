// The lines that marks and their swatches share.

import type { Dash } from "../../../chart-spec";
import { type Attributes, svg } from "../svg/svg";
import type { Layer } from "./kind";

/** The size of a series' sample in the legend. */
export const SWATCH = { width: 26, height: 14 };
export const SWATCH_SQUARE = "M7,1h12v12h-12z";

/** In widths of the line, which has round ends. */
const DASHES: Record<Dash, number[]> = {
  solid: [],
  dashed: [3, 3],
  dotted: [0.3, 2],
  dashdot: [4, 2.3, 0, 2.3],
};

export function strokeOf({ series, style }: Layer, usualWidth: number): Attributes {
  const width = series.width ?? usualWidth;
  return {
    fill: "none",
    stroke: "currentColor",
    "stroke-width": width,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    "stroke-dasharray":
      DASHES[style.dash].map((length) => length * Math.max(width, 1.5)).join(" ") || undefined,
  };
}

function swatchStroke(layer: Layer): Attributes {
  return strokeOf({ ...layer, series: { ...layer.series, width: Math.min(layer.series.width ?? 2, 4) } }, 2);
}

export function lineSwatch(layer: Layer): SVGElement[] {
  return [svg("path", { ...swatchStroke(layer), d: "M2,7H24" })];
}

export function areaSwatch(layer: Layer): SVGElement[] {
  const fill = { fill: "currentColor", "fill-opacity": 0.25 };
  return [svg("path", { ...swatchStroke(layer), d: SWATCH_SQUARE, "stroke-width": 1, ...fill })];
}
