// A label beside each point.

import { text } from "../../core/text";
import type { Layout } from "../axes/layout";
import type { Kind, Mark } from "../marks/kind";
import { type PointSeries, pixels, pointData } from "../marks/points";
import { type Box, contains, overlaps } from "../svg/geometry";
import { HALO, svg, textWidth } from "../svg/svg";

interface TextSeries extends PointSeries {
  labels: string[];
}

/** More could not be read. The rest are still in the tip and the table. */
const MOST_LABELS = 1000;
const GAP = 7;

const textKind: Kind<TextSeries> = {
  ...pointData,
  neutralColor: "black",
  fields: (series, chart) => [
    ...pointData.fields(series, chart),
    { id: "text", heading: text("chart.text"), at: (index) => series.labels[index] },
  ],
  swatch: () => [svg("text", { x: 9, y: 12, fill: "currentColor", "font-size": 13 }, "a")],
  draw,
};

export { textKind as text };

/** Each label takes the first corner around its point that is in the picture and clear of earlier labels. */
function draw({ series, count }: Mark<TextSeries>, layout: Layout): SVGElement[] {
  const size = series.size ?? 13;
  const taken: Box[] = [];
  const group = svg("g", { ...HALO, fill: "currentColor", "font-size": size, "font-weight": 500 });
  pixels(series.x, series.y, count, layout).forEach(([x, y], index) => {
    if (!contains(layout.box, x, y) || taken.length >= MOST_LABELS) return;
    const label = series.labels[index];
    const width = textWidth(label, size) * 1.04;
    const centred = Math.max(0, Math.min(x - width / 2, layout.width - width));
    const corners = [x + GAP, x - GAP - width, centred].flatMap((left) =>
      [y - GAP / 2 - size, y + GAP / 2].map((top) => ({
        left,
        top,
        right: left + width,
        bottom: top + size,
      })),
    );
    const fitting = corners.filter(
      ({ left, top, right, bottom }) =>
        left >= layout.box.left && right <= layout.width && top >= 0 && bottom <= layout.box.bottom,
    );
    const place =
      fitting.find((box) => !taken.some((other) => overlaps(box, other))) ?? fitting[0] ?? corners[4];
    taken.push(place);
    const offset = { dx: place.left - x, dy: place.bottom - size * 0.16 - y };
    group.append(svg("text", { class: "ll-mark", x, y, ...offset }, label));
  });
  return [group];
}
