// Fits the axes to the data and to the space available.

import type { Axis, Range } from "../../../chart-spec";
import type { Box } from "../svg/geometry";
import type { Extent } from "./extent";
import { fromUnits, Scale, type Tick } from "./scale";
import { chooseTicks, type LabelLayout, labelLayoutFor, labelsOf, widest } from "./ticks";

export interface Size {
  width: number;
  height: number;
}

interface Plan extends Size {
  equalAspect: boolean;
  /** For each axis, whether its ticks keep to whole numbers. */
  whole: boolean[];
}

/** Where the axes and their labels lie in a picture of one size. All else is drawn against it. */
export interface Layout extends Plan {
  /** The area between the axes. */
  box: Box;
  x: Scale;
  y: Scale;
  xTicks: Tick[];
  yTicks: Tick[];
  /** The most that a tick's label may take beside the y axis. */
  yTickWidth: number;
  xLabelLayout: LabelLayout;
}

export const AXIS_LABEL_SIZE = 22;
export const TICK_GAP = 8;

/** A control may switch an axis to another kind, which no held range would suit. */
export function heldAxis(axis: Axis, held?: Scale): Axis {
  if (!held || axis.log !== held.axis.log || axis.categories || held.axis.categories) return axis;
  return { ...axis, range: held.domain };
}

export function fitAxes(plan: Plan, across: Extent, up: Extent): Layout {
  const { width, height, equalAspect } = plan;
  const within = (yTickWidth: number, rightMargin: number): Layout => {
    const left = (up.axis.label ? AXIS_LABEL_SIZE : 0) + yTickWidth + TICK_GAP + 2;
    const right = Math.max(width - rightMargin, left + 20);
    const xLabelLayout = labelLayoutFor(across.axis.categories, right - left);
    const bottom = Math.max(
      height - (across.axis.label ? AXIS_LABEL_SIZE : 0) - xLabelLayout.height - 10,
      30,
    );
    const available = { left, top: 10, right, bottom };
    const [box, xUnits, yUnits] = equalAspect
      ? equalized(available, across, up)
      : [available, across.range(), up.range()];
    const x = new Scale(across.axis, domain(across, xUnits), [box.left, box.right]);
    // Rows of categories read downwards, as in a table.
    const y = new Scale(
      up.axis,
      domain(up, yUnits),
      up.axis.categories ? [box.top, box.bottom] : [box.bottom, box.top],
    );
    const [xTicks, yTicks] = chooseTicks(x, y, equalAspect, plan.whole);
    return { ...plan, box, x, y, xTicks, yTicks, yTickWidth, xLabelLayout };
  };
  const rough = within(24, 12);
  // Margins move in steps, so that small changes in the labels do not shake the chart.
  const [xLabel, yLabel] = [rough.xTicks, rough.yTicks].map((ticks) =>
    Math.max(24, 8 * Math.ceil(widest(labelsOf(ticks)) / 8)),
  );
  return within(Math.min(width / 3, yLabel), across.axis.categories ? 12 : xLabel / 2);
}

function domain({ axis }: Extent, [low, high]: Range): Range {
  return [fromUnits(axis, low), fromUnits(axis, high)];
}

/** Gives both axes one scale, by widening a free axis and by shortening one that cannot show more. */
function equalized(available: Box, across: Extent, up: Extent): [Box, Range, Range] {
  const sides = [
    { extent: across, range: across.range(), length: available.right - available.left },
    { extent: up, range: up.range(), length: available.bottom - available.top },
  ];
  const unitsPerPixel = Math.max(...sides.map(({ range, length }) => (range[1] - range[0]) / length));
  const [x, y] = sides.map(({ extent, range: [low, high], length }): { range: Range; unused: number } => {
    const needed = (high - low) / unitsPerPixel;
    const [lowFixed, highFixed] = extent.fixed;
    const drawn = (lowFixed && highFixed) || extent.filled ? Math.max(needed, 20) : length;
    const extra = (drawn - needed) * unitsPerPixel;
    const below = lowFixed === highFixed ? extra / 2 : lowFixed ? 0 : extra;
    return { range: [low - below, high + extra - below], unused: (length - drawn) / 2 };
  });
  const box = {
    left: available.left + x.unused,
    right: available.right - x.unused,
    top: available.top + y.unused,
    bottom: available.bottom - y.unused,
  };
  return [box, x.range, y.range];
}
