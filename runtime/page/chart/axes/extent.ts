import type { Axis, Column, Range } from "../../../chart-spec";
import { toUnits } from "./scale";

const PADDING = 0.06;
/** Values closer than this share of their size differ by rounding alone. */
const RESOLUTION = 1e-12;

/**
 * The lowest and highest value of the data along one axis, from which `range` chooses what the axis shows.
 * Each series adds its own values. The results are in the axis' even units: see `toUnits`.
 */
export class Extent {
  private low = Number.POSITIVE_INFINITY;
  private high = Number.NEGATIVE_INFINITY;
  /** Ends that need no space beyond them: the foot of a bar, the border of a grid. */
  private readonly flush = new Set<number>();
  /** Set where only whole numbers make sense as ticks: days, steps, counts. */
  whole = true;
  /** Set where a grid fills the axis, so that widening it would show nothing. */
  filled = false;

  constructor(
    readonly axis: Axis,
    readonly name: "x" | "y",
  ) {}

  include(values: Column): void {
    let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (const value of values) {
      if (value === null || (this.axis.log && value <= 0)) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (low > high) return;
    this.low = Math.min(this.low, toUnits(this.axis, low));
    this.high = Math.max(this.high, toUnits(this.axis, high));
  }

  /** Where one of these values is an end of the data, the axis ends exactly there. */
  includeFlush(values: number[]): void {
    this.include(values);
    for (const value of values) this.flush.add(toUnits(this.axis, value));
  }

  /** Whether the learner, or a list of categories, has set the low and the high end. */
  get fixed(): [boolean, boolean] {
    const { range = [null, null], categories } = this.axis;
    return [range[0] !== null || !!categories, range[1] !== null || !!categories];
  }

  range(): Range {
    const { range = [null, null], categories } = this.axis;
    if (categories) return [-0.5, categories.length - 0.5];
    const [fixedLow, fixedHigh] = range.map((end) => (end === null ? undefined : toUnits(this.axis, end)));
    const [dataLow, dataHigh] = this.low <= this.high ? [this.low, this.high] : [0, 1];
    const low = fixedLow ?? Math.min(dataLow, fixedHigh ?? dataLow);
    const high = fixedHigh ?? Math.max(dataHigh, low);
    if (high - low <= Math.max((this.axis.log ? 1 : 0) + Math.abs(high), 1e-280) * RESOLUTION) {
      const margin = this.axis.log ? 1 : Math.abs(high) > 1e-280 ? Math.abs(high) / 2 : 1;
      const keepsLow = fixedLow !== undefined || this.flush.has(low);
      return [
        keepsLow && fixedHigh === undefined ? low : low - margin,
        keepsLow ? high + margin : (fixedHigh ?? high + margin),
      ];
    }
    const padding = (end: number) => (this.flush.has(end) ? 0 : (high - low) * PADDING);
    return [fixedLow ?? low - padding(low), fixedHigh ?? high + padding(high)];
  }
}
