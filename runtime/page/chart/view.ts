// What the rest of the page can do with a drawn chart.

import type { Chart } from "../../chart-spec";

/** Puts a handle on each of `points`, if the chart draws them all. */
export interface Handles {
  points: number[][];
  /** The least that an arrow key moves a point. */
  step?: number;
  /** The one direction in which the points move. */
  axis?: "x" | "y";
  move(index: number, x: number, y: number): void;
  /** The pointer or key was released. */
  end(): void;
}

export interface ChartView {
  readonly chart: Chart;
  /** Set while a large picture is being drawn over several tasks. */
  readonly drawing?: Promise<void>;
  /** Redraws in place. Hidden series, focus and a drag in progress are kept. */
  update(chart: Chart): void;
  /** While held, the axes keep their present ranges. */
  holdAxes(held: boolean): void;
  setHandles(handles: Handles[]): void;
  destroy(): void;
}
