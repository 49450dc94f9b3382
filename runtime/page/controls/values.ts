// The values that a control can take, and how they are written into the source.

import { snapped, tidy } from "../core/rounding";
import type { Change } from "../editor/editor";
import type { Drag, Slider } from "./annotations";

/** A power of ten that parts `extent` into 100 pieces or more. */
const fineStep = (extent: number) => Number(`1e${Math.floor(Math.log10(tidy(extent))) - 2}`);

export function pythonNumber(value: number, asInteger: boolean): string {
  const text = String(tidy(value));
  return asInteger || /[.e]/.test(text) ? text : `${text}.0`;
}

export function sliderStep({ step, whole, low, high }: Slider): number {
  return step ?? (whole ? 1 : fineStep(high - low));
}

/** The positions of a `log` slider. They include every power of ten in its range. */
export function logStops({ low, high, step, whole }: Slider): number[] {
  const [first, last] = [Math.log10(low), Math.log10(high)];
  const perDecade = 20 * Math.ceil(4 / (last - first));
  const stops = new Set([low]);
  for (let position = Math.ceil(first * perDecade); position < last * perDecade; position++) {
    const exact = 10 ** (position / perDecade);
    const value = step ? tidy(low + snapped(exact - low, step)) : Number(exact.toPrecision(2));
    const stop = whole ? Math.round(value) : value;
    if (low < stop && stop < high) stops.add(stop);
  }
  return [...stops.add(high)];
}

export function coordinates({ points }: Drag): number[][] {
  return points.map((pair) => pair.map(({ value }) => value));
}

/** What x and y are rounded to while a point is dragged. */
function dragSteps(drag: Drag): number[] {
  const points = coordinates(drag);
  return [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const spread = Math.max(...values) - Math.min(...values);
    return drag.step ?? fineStep(spread || Math.abs(values[0]) || 1);
  });
}

/** Rewrites the coordinates of one point. `start` is the control as it was when the drag began. */
export function movedPoint(drag: Drag, start: Drag, index: number, to: number[]): Change[] {
  const steps = dragSteps(start);
  return (drag.points[index] ?? []).flatMap((written, axis) => {
    const value = snapped(to[axis], steps[axis]);
    if (drag.axis === "yx"[axis] || value === written.value || !Number.isFinite(value)) return [];
    const insert = pythonNumber(value, start.points[index][axis].whole);
    return [{ from: written.from, to: written.to, insert }];
  });
}
