// Series whose items are pairs of points.

import type { Column } from "../../../chart-spec";
import type { Layout } from "../axes/layout";
import type { Point } from "../svg/geometry";
import { columnField } from "./fields";
import type { Kind } from "./kind";
import { type PointSeries, pointData } from "./points";

/** Each item runs from (x, y) to (x2, y2). */
export interface PairSeries extends PointSeries {
  x2: Column;
  y2: Column;
  /** The learner gave one list of points, and each item starts where the one before it ends. */
  joined?: boolean;
}

export const pairData = {
  count: pointData.count,
  fields: (series, chart) => [
    ...pointData.fields(series, chart),
    columnField(chart, "x", series.x2, "chart.to"),
    columnField(chart, "y", series.y2, "chart.to"),
  ],
  extend(extent, series) {
    extent.include(series[extent.name]);
    extent.include(series[`${extent.name}2`]);
  },
  // Joined pairs have one point more than they have items, and frames count the points.
  revealDelay: ({ joined }) => (joined ? 1 : 0),
} satisfies Partial<Kind<PairSeries>>;

export function pairEnds(series: PairSeries, { x, y }: Layout): (index: number) => [Point, Point] {
  return (index) => [
    [x.at(series.x[index]), y.at(series.y[index])],
    [x.at(series.x2[index]), y.at(series.y2[index])],
  ];
}
