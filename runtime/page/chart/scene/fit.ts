// Chooses the layout that shows a chart's marks.

import { sum } from "d3-array";
import type { Axis, Chart } from "../../../chart-spec";
import { Extent } from "../axes/extent";
import { fitAxes, heldAxis, type Layout, type Size } from "../axes/layout";
import type { Mark } from "../marks/kind";

/** So many shapes are a haze, whose overhang needs no space of its own. */
const MOST_OVERHANGING = 2000;

/** `marks` are those of all frames, so that the axes stay still while they play. A `held` layout keeps its ranges. */
export function layOut(chart: Chart, marks: Mark[], size: Size, held?: Layout): Layout {
  const extents = () =>
    (["x", "y"] as const).map((name) => extentOf(heldAxis(chart[name], held?.[name]), name, marks));
  const [across, up] = extents();
  const plan = { ...size, equalAspect: !!chart.equalAspect, whole: held?.whole ?? [across.whole, up.whole] };
  let layout = fitAxes(plan, across, up);

  // An overhang depends on the axes and the axes on the overhang, so they take turns to settle.
  const overhanging = marks.filter(({ kind }) => kind.overhang);
  const settles =
    !held && overhanging.length > 0 && sum(overhanging, ({ count }) => count) <= MOST_OVERHANGING;
  for (let turn = 0; settles && turn < 3; turn++) {
    const corners = overhanging.flatMap((mark) => mark.kind.overhang?.(mark, layout) ?? []);
    const [across, up] = extents();
    across.include(corners.map(([x]) => layout.x.valueAt(x)).filter(Number.isFinite));
    up.include(corners.map(([, y]) => layout.y.valueAt(y)).filter(Number.isFinite));
    layout = fitAxes(plan, across, up);
  }
  return layout;
}

function extentOf(axis: Axis, name: "x" | "y", marks: Mark[]): Extent {
  const extent = new Extent(axis, name);
  for (const { series, kind } of marks) {
    extent.whole &&= series[name]?.every((value) => Number.isInteger(value ?? 0)) ?? true;
    kind.extend(extent, series);
  }
  return extent;
}
