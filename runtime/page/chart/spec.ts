// A chart as the kernel sends it: checked, with its points turned into columns. docs/plot.md has the keys that learners write.

/** `null` stands for a value that cannot be drawn. On an axis of categories, a value is a category's index. */
export type Column = (number | null)[];

export type Range = [number, number];

export interface Axis {
  label?: string;
  log?: boolean;
  /** Fixed ends. A `null` end follows the data. */
  range?: [number | null, number | null];
  categories?: string[];
}

export type Dash = "solid" | "dashed" | "dotted" | "dashdot";
export type Shape = "circle" | "square" | "triangle" | "diamond" | "cross" | "star";

export interface Style {
  name?: string;
  /** A name from the palette, or `#rrggbb`. */
  color?: string;
  opacity?: number;
  dash?: Dash;
  width?: number;
  shape?: Shape;
  size?: number;
  /** Frame n shows only the first n points. */
  reveal?: boolean;
}

export interface PointSeries extends Style {
  kind: "line" | "scatter" | "bar" | "area" | "text";
  x: Column;
  y: Column;
  /** The lower edge of an area that is a band. */
  low?: Column;
  labels?: string[];
  markers?: boolean;
  showValues?: boolean;
}

/** Each item runs from (x, y) to (x2, y2). */
export interface PairSeries extends Style {
  kind: "arrow" | "segments" | "rectangles" | "squares";
  x: Column;
  y: Column;
  x2: Column;
  y2: Column;
  /** The learner gave one list of points, and each item starts where the one before it ends. */
  joined?: boolean;
}

/** Each bin runs from x to x2, and is y high. */
export interface BinSeries extends Style {
  kind: "histogram";
  x: number[];
  x2: number[];
  y: number[];
}

export interface RuleSeries extends Style {
  kind: "hline" | "vline";
  values: Column;
}

/** `x` and `y` ascend, and `z` runs through all of `x` for each `y` in turn. */
export interface GridSeries extends Style {
  kind: "contour" | "heatmap";
  x: number[];
  y: number[];
  z: Column;
  zLabel?: string;
  zScale?: "linear" | "log";
  zRange?: [number | null, number | null];
  levels?: number | number[];
  fill?: boolean;
  showValues?: boolean;
}

export type Series = PointSeries | PairSeries | BinSeries | RuleSeries | GridSeries;

export interface Frame {
  label?: string;
  series: Series[];
}

export interface Chart {
  title?: string;
  description?: string;
  x: Axis;
  y: Axis;
  equalAspect?: boolean;
  stacked?: boolean;
  series: Series[];
  frames?: Frame[];
  frameSeconds?: number;
  /** How many points were left out, by cause. */
  gaps?: { notFinite?: number; notPositive?: number; outsideBins?: number };
}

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
