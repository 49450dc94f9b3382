// Words and numbers written among the data.

import { type Box, boxAround, contains, isDrawn, overlaps } from "./geometry";
import type { Layout } from "./layout";
import { formatBrief } from "./numbers";
import { outliner, pixels } from "./outlines";
import type { Shown } from "./scene";
import type { PointSeries } from "./spec";
import { HALO, INK, PAPER, svg, textWidth } from "./svg";

/** More could not be read. The rest are still in the tip and the table. */
const MOST_LABELS = 1000;
const NARROWEST_LABELLED_BAR = 4;
const GAP = 7;

/** Each label takes the first corner around its point that is in the picture and clear of earlier labels. */
export function drawText({ series, count }: Shown<PointSeries>, layout: Layout): SVGElement[] {
  const size = series.size ?? 13;
  const taken: Box[] = [];
  const group = svg("g", { ...HALO, fill: "currentColor", "font-size": size, "font-weight": 500 });
  pixels(series.x, series.y, count, layout).forEach(([x, y], index) => {
    if (!contains(layout.box, x, y) || taken.length >= MOST_LABELS) return;
    const words = series.labels?.[index] ?? "";
    const width = textWidth(words, size) * 1.04;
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
    group.append(svg("text", { class: "ll-mark", x, y, ...offset }, words));
  });
  return [group];
}

export function barValues(shown: Shown, layout: Layout): SVGElement[] {
  const { series } = shown;
  if (series.kind !== "bar" || !series.showValues) return [];
  const group = svg("g", { fill: "currentColor", "text-anchor": "middle", "font-weight": 600 });
  const outline = outliner(shown, layout);
  series.y.forEach((height, index) => {
    const corners = outline(index);
    if (!corners.every(isDrawn)) return;
    const { left, top, right, bottom } = boxAround(corners);
    if (right - left < NARROWEST_LABELLED_BAR) return;
    const value = height ?? 0;
    const words = formatBrief(value);
    const x = (left + right) / 2;
    const beyond = value < 0 ? bottom + 13 : top - 5;
    const inside = shown.blocks?.stacked || beyond < 10 || beyond > layout.box.bottom;
    const y = inside ? (Math.max(top, layout.box.top) + Math.min(bottom, layout.box.bottom)) / 2 + 4 : beyond;
    if (textWidth(words) > (right - left) * 1.25 || (inside && bottom - top < 13)) return;
    const paint = inside ? { style: `color:${PAPER}` } : { style: `color:${INK}` };
    if (contains(layout.box, x, Math.max(y, layout.box.top)))
      group.append(svg("text", { x, y, ...paint }, words));
  });
  return [group];
}
