// Which points can be dragged. The controls and the build ask this too, so it depends on no kind's code.

import type { Column, Series } from "../../chart-spec";

/** Whether each point is the place of an item of one of the series, or an end of one. */
export function drawsAll(series: Series[], points: number[][]): boolean {
  return points.every((point) => series.some((one) => hasPoint(one, point)));
}

function hasPoint(series: Series, [x, y]: number[]): boolean {
  const among = (xs?: Column, ys?: Column) => !!ys && xs?.some((at, index) => at === x && ys[index] === y);
  return !series.z && !!(among(series.x, series.y) || among(series.x2, series.y2));
}
