// How many values fall in each bin. The kernel has counted them.

import type { Series } from "../../../chart-spec";
import { text } from "../../core/text";
import { barItems } from "../marks/bars";
import { columnField } from "../marks/fields";
import type { Kind } from "../marks/kind";

/** Each bin runs from x to x2, and is y high. */
interface BinSeries extends Series {
  x: number[];
  x2: number[];
  y: number[];
}

export const histogram: Kind<BinSeries> = {
  ...barItems(({ x, x2, y }: BinSeries) => ({ left: x, right: x2, bottom: y.map(() => 0), top: y }), 0.65),
  count: ({ x }) => x.length,
  fields: ({ x, x2, y }, chart) => [
    columnField(chart, "x", x),
    columnField(chart, "x", x2, "chart.to"),
    { ...columnField(chart, "y", y), heading: chart.y.label ?? text("chart.height") },
  ],
};
