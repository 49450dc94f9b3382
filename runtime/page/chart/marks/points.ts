// Series whose items are points.

import type { Column, Series } from "../../../chart-spec";
import type { Layout } from "../axes/layout";
import type { Point } from "../svg/geometry";
import { columnField } from "./fields";
import type { Kind } from "./kind";
import { vertexHitArea } from "./vertices";

export interface PointSeries extends Series {
  x: Column;
  y: Column;
}

export const pointData = {
  count: ({ x }) => x.length,
  fields: ({ x, y }, chart) => [columnField(chart, "x", x), columnField(chart, "y", y)],
  extend: (extent, series) => extent.include(series[extent.name]),
  hitArea(mark, layout) {
    const { x, y } = mark.series;
    return vertexHitArea(mark, layout, (index) => [[layout.x.at(x[index]), layout.y.at(y[index])]]);
  },
} satisfies Partial<Kind<PointSeries>>;

/** The first `count` points, in pixels. */
export function pixels(xs: Column, ys: Column, count: number, { x, y }: Layout): Point[] {
  const points: Point[] = [];
  for (let index = 0; index < count; index++) points.push([x.at(xs[index]), y.at(ys[index])]);
  return points;
}
