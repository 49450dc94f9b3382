import { range, tickStep, ticks } from "d3-array";
import { scaleLinear, scaleLog } from "d3-scale";
import type { Axis, Range } from "../../../chart-spec";
import { formatTicks, formatValue } from "./format";

export interface Tick {
  value: number;
  label: string;
}

/** Far enough to keep a line's direction, and near enough that sums of pixels stay finite. */
const FAR = 1e150;

/** The measure in which an axis is even: the value, or its logarithm. */
export function toUnits(axis: Axis, value: number): number {
  return axis.log ? Math.log10(value) : value;
}

export function fromUnits(axis: Axis, units: number): number {
  return axis.log ? 10 ** Math.max(-323.3, Math.min(308, units)) : units;
}

/**
 * Maps one axis' values to pixels and back, and chooses its ticks. The `domain` is the range of values that
 * it shows. It wraps d3's scale, to give gaps, categories and huge values a place too.
 */
export class Scale {
  private readonly line;

  constructor(
    readonly axis: Axis,
    readonly domain: Range,
    readonly pixels: Range,
  ) {
    this.line = (axis.log ? scaleLog() : scaleLinear())
      .domain(domain)
      .range(pixels)
      .interpolate((from, to) => (share) => from + (to - from) * Math.max(-FAR, Math.min(FAR, share)));
  }

  /** A gap comes out as NaN. */
  at(value: number | null): number {
    return value === null ? Number.NaN : this.line(value);
  }

  valueAt(pixel: number): number {
    return this.line.invert(pixel);
  }

  /** Where bars and areas rise from. A log axis has no zero. */
  get baseline(): number {
    return this.axis.log ? this.pixels[0] : this.at(0);
  }

  get length(): number {
    return Math.abs(this.pixels[1] - this.pixels[0]);
  }

  /** A round difference in value that spans about so many pixels, near `value`. */
  step(value: number, pixels: number): number {
    return tickStep(0, Math.abs(this.valueAt(this.at(value) + pixels) - value), 1);
  }

  /** At least two, and about `count`. */
  ticks(count: number, whole = false): Tick[] {
    const [low, high] = this.domain;
    if (this.axis.categories) return this.axis.categories.map((label, value) => ({ value, label }));
    if (this.axis.log && (high / low >= 8 || high < 1e-300)) {
      // d3 finds no even steps among the smallest floats, so a narrow axis of those is marked at its ends.
      const round = logTicks(this.domain, count);
      const [values, digits] = round.length > 1 ? [round, 3] : [this.domain, 6];
      return values.map((value) => ({ value, label: formatValue(value, digits) }));
    }
    let wanted = Math.max(2, whole && high - low >= 2 ? Math.min(count, high - low) : count);
    while (ticks(low, high, wanted).length < 2 && wanted < 20) wanted++;
    const values = ticks(low, high, wanted);
    const labels = formatTicks(values, tickStep(low, high, wanted));
    return values.map((value, index) => ({ value, label: labels[index] }));
  }
}

/** Powers of ten at an even stride. d3's own log ticks come too thick for a label on each. */
export function logTicks([low, high]: Range, count: number): number[] {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const decades = Math.log10(high) - Math.log10(low);
  const stride = Math.max(1, tickStep(0, decades, Math.max(3, count)));
  const factors =
    decades * 3 <= count + 2 ? [1, 2, 5] : decades * 2 <= count + 1 || decades < 2 ? [1, 3] : [1];
  return range(Math.floor(first / stride) * stride, last + 1, stride)
    .flatMap((power) => factors.map((factor) => Number(`${factor}e${power}`)))
    .filter((value) => value >= low * (1 - 1e-9) && value <= high * (1 + 1e-9));
}
