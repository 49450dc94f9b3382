// An arrow for each pair of points.

import type { Kind } from "../marks/kind";
import { type PairSeries, pairData, pairEnds } from "../marks/pairs";
import { lineSwatch, strokeOf } from "../marks/stroke";
import { drawnItems, drawSegments, segmentItems, segmentWidth, vertexHitArea } from "../marks/vertices";
import { contains, type Point, polygonOf } from "../svg/geometry";
import { paths, svg } from "../svg/svg";

export const arrow: Kind<PairSeries> = {
  ...pairData,
  ...segmentItems(pairEnds),
  hitArea: (mark, layout) => vertexHitArea(mark, layout, pairEnds(mark.series, layout), ([, tip]) => tip),
  swatch: (layer) => [...lineSwatch(layer), svg("path", { d: "M26,7l-9,-4v8z", fill: "currentColor" })],
  draw(mark, layout, share) {
    const shafts = [...drawnItems(mark, pairEnds(mark.series, layout))];
    const usualWidth = shafts.length < 10 ? 2.25 : segmentWidth(shafts);
    const heads = shafts
      .filter(([, tip]) => contains(layout.box, ...tip))
      .map((ends) => head(ends, mark.series.width ?? usualWidth));
    const paint = { ...strokeOf(mark, usualWidth), fill: "currentColor", "stroke-dasharray": undefined };
    return [
      ...drawSegments(mark, layout, share, shafts, usualWidth),
      svg("g", paint, ...paths(heads, Math.min(heads.length / 50, 400 * share), { class: "ll-head" })),
    ];
  },
};

function head([from, tip]: Point[], width: number): string {
  const angle = Math.atan2(from[1] - tip[1], from[0] - tip[0]);
  const length = Math.min(4 + 2.5 * width, Math.hypot(from[0] - tip[0], from[1] - tip[1]) / 2);
  const barb = (turn: number): Point => [
    tip[0] + length * Math.cos(angle + turn),
    tip[1] + length * Math.sin(angle + turn),
  ];
  return polygonOf([barb(-0.36), tip, barb(0.36)]);
}
