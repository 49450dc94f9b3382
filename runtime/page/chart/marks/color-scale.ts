import { extent, range } from "d3-array";
import type { Range } from "../../../chart-spec";
import { text } from "../../core/text";
import { formatValue } from "../axes/format";
import { clamp } from "../svg/geometry";
import { svg } from "../svg/svg";
import type { GridSeries } from "./grid";
import type { Layer, LegendParts } from "./kind";
import { PALETTE } from "./palette";
import { SWATCH } from "./stroke";

interface Options {
  /** The opacity of the highest value, for a series that sets none. */
  strongest: number;
  /** Whether values below zero get a second colour, where there are both signs. */
  diverging?: boolean;
}

/**
 * Maps a grid's z to the opacity of the series' colour. One hue over the page's own background suits any
 * eyes, and both a light and a dark page. The `domain` is the range of z from weakest to strongest.
 */
export class ColorScale {
  readonly domain: Range;
  /** The colour of values below zero, on a diverging scale. */
  readonly negativeColor?: string;
  private readonly strongest: number;
  readonly log: boolean;

  constructor(
    private readonly layer: Layer<GridSeries>,
    { strongest, diverging }: Options,
  ) {
    const { z, zRange = [null, null], zScale, opacity } = layer.series;
    const [low = 1, high = 1] = extent(z, (value) => value);
    this.domain = [
      zRange[0] ?? Math.min(low, zRange[1] ?? low),
      zRange[1] ?? Math.max(high, zRange[0] ?? high),
    ];
    this.log = zScale === "log";
    this.strongest = opacity ?? strongest;
    if (diverging && this.domain[0] < 0 && this.domain[1] > 0) {
      this.negativeColor = layer.style.color === PALETTE.orange ? PALETTE.blue : PALETTE.orange;
    }
  }

  /** From 0 to 1, or from −1 with a `negativeColor`. */
  strength(value: number): number {
    const [low, high] = this.domain;
    if (this.negativeColor) return clamp(value / Math.max(-low, high), -1, 1);
    if (low === high) return 0.5;
    const even = this.log ? Math.log : Number;
    return clamp((even(value) - even(low)) / (even(high) - even(low)), 0, 1);
  }

  /** The weakest cell keeps a tint, which tells it from a gap. */
  opacity(value: number): number {
    return this.strongest * (0.05 + 0.95 * Math.abs(this.strength(value)));
  }

  /** The legend's entry: a strip from the weakest colour to the strongest, between their values. */
  ramp(): LegendParts {
    const { series, style } = this.layer;
    const [low, high] = this.domain;
    const steps = range(16).map((step) => {
      const share = step / 15;
      const value = this.log ? low ** (1 - share) * high ** share : low + (high - low) * share;
      const color = `color:${this.strength(value) < 0 ? this.negativeColor : style.color}`;
      return svg("rect", {
        x: step * 5,
        y: 2,
        width: 5,
        height: 10,
        style: color,
        opacity: this.opacity(value),
      });
    });
    const strip = { ...SWATCH, width: 80, fill: "currentColor", "shape-rendering": "crispEdges" };
    return [
      ...(series.zLabel ? [text("chart.key", { name: series.zLabel })] : []),
      formatValue(low, 3),
      svg("svg", strip, ...steps),
      formatValue(high, 3),
    ];
  }
}
