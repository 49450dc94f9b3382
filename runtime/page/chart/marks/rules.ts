// Series whose items are lines across the whole chart.

import type { Column, Series } from "../../../chart-spec";
import type { Layout } from "../axes/layout";
import { columnField } from "./fields";
import type { Kind } from "./kind";
import { segmentItems, type Vertices } from "./vertices";

export interface RuleSeries extends Series {
  values: Column;
}

/** The kind whose values lie along the axis `name`. */
export function ruleKind(
  name: "x" | "y",
  verticesOf: (series: RuleSeries, layout: Layout) => Vertices,
): Kind<RuleSeries> {
  return {
    ...segmentItems(verticesOf),
    neutralColor: "gray",
    count: ({ values }) => values.length,
    fields: ({ values }, chart) => [columnField(chart, name, values)],
    extend: (extent, { values }) => extent.include(extent.name === name ? values : []),
  };
}
