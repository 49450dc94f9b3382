// A marker at each point.

import type { Kind } from "../marks/kind";
import { drawMarkers, markerSwatch } from "../marks/markers";
import { type PointSeries, pixels, pointData } from "../marks/points";

export const scatter: Kind<PointSeries> = {
  ...pointData,
  ownOpacity: true,
  hasMarkers: () => true,
  swatch: markerSwatch,
  draw(mark, layout, share) {
    const { x, y, opacity } = mark.series;
    const radius = x.length <= 40 ? 4.5 : x.length <= 150 ? 3.5 : x.length <= 1000 ? 2.5 : 1.8;
    const options = { radius, class: "ll-mark", opacity, mostRimmed: 150, mostElements: 400 * share };
    return drawMarkers(mark, pixels(x, y, mark.count, layout), layout.box, options);
  },
};
