// A chart as the kernel sends it: checked, with its points turned into columns.
// docs/reference/plot.md has the keys that learners write.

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

/**
 * What series of every kind have in common. A kind's module in page/chart/kinds/ declares the rest.
 * A series is a list of items, such as points, bars or cells. Item n is made of entry n of each column.
 */
export interface Series {
  kind: string;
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
  /** Where each item is, or where it starts. */
  x?: Column;
  y?: Column;
  /** Where each item ends. */
  x2?: Column;
  y2?: Column;
  /** Makes the series a grid, whose `x` and `y` are not points but the positions of its columns and rows. */
  z?: Column;
}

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
