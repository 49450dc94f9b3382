// Draws the grid, the ticks' labels and the axes' names.

import { type Attributes, FOREGROUND, MUTED, svg, textWidth, truncate } from "../svg/svg";
import { AXIS_LABEL_SIZE, type Layout, TICK_GAP } from "./layout";
import type { Scale, Tick } from "./scale";
import { SLANT_DEGREES, TICK_LINE, wrapText } from "./ticks";

const HAIRLINE = { stroke: "currentColor", fill: "none" };

/** Lines this thin look uneven unless each sits in the middle of a pixel. */
function sharp(pixel: number): number {
  return Math.floor(pixel) + 0.5;
}

export function drawAxes(layout: Layout, gridded: boolean): SVGGElement {
  const { box, x, y, xTicks, yTicks, yTickWidth, xLabelLayout } = layout;
  const upright = (at: number) => `M${sharp(at)},${box.top}V${box.bottom}`;
  const level = (at: number) => `M${box.left},${sharp(at)}H${box.right}`;
  const lines = (scale: Scale, ticks: Tick[], line: (at: number) => string) =>
    scale.axis.categories || !gridded ? "" : ticks.map(({ value }) => line(scale.at(value))).join("");
  const zero = (scale: Scale, ticks: Tick[], line: (at: number) => string) =>
    lines(
      scale,
      ticks.filter(({ value }) => value === 0),
      line,
    );
  const notches = xTicks.map(({ value }) => `M${sharp(x.at(value))},${box.bottom}v4`).join("");
  const stroke = (d: string, opacity: number) => svg("path", { ...HAIRLINE, d, "stroke-opacity": opacity });

  const xLabels = thinOut(xTicks, x, 22).map(({ value, label }) => {
    const at = { x: x.at(value), y: box.bottom + 18 };
    if (!xLabelLayout.slanted) return tickLabel(wrapText(label, xLabelLayout.width), at);
    const slant = { transform: `rotate(${-SLANT_DEGREES} ${at.x} ${at.y - 10})`, "text-anchor": "end" };
    return tickLabel([truncate(label, Math.min(xLabelLayout.width, at.x * 1.25))], { ...at, ...slant });
  });
  const yLabels = thinOut(yTicks, y, TICK_LINE).map(({ value, label }) => {
    const most = y.axis.categories ? Math.max(1, Math.floor(y.length / yTicks.length / TICK_LINE)) : 1;
    const lines = wrapText(label, yTickWidth);
    const kept = [...lines.slice(0, most - 1), lines.slice(most - 1).join("")].filter(Boolean);
    const at = { x: box.left - TICK_GAP, y: y.at(value), dy: 4.2 - ((kept.length - 1) * TICK_LINE) / 2 };
    return tickLabel(y.axis.categories ? kept.map((line) => truncate(line, yTickWidth + 4)) : kept, at);
  });
  // A symbol such as y is easier to read upright.
  const turn = textWidth(y.axis.label ?? "") > 14 ? "rotate(-90)" : "";
  const [middleX, middleY] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  const [nameX, nameY] = [
    box.left - TICK_GAP - yTickWidth - AXIS_LABEL_SIZE / 2,
    box.bottom + 4 + xLabelLayout.height + AXIS_LABEL_SIZE,
  ];
  return svg(
    "g",
    { style: `color:${MUTED};font-variant-numeric:tabular-nums`, fill: "currentColor" },
    stroke(lines(x, xTicks, upright) + lines(y, yTicks, level), 0.14),
    stroke(zero(x, xTicks, upright) + zero(y, yTicks, level), 0.35),
    stroke(level(box.bottom) + (xLabels.length === xTicks.length ? notches : ""), 0.7),
    axis("x", x, "middle", xLabels),
    axis("y", y, "end", yLabels),
    ...name(x, 2 * Math.min(middleX, layout.width - middleX), `translate(${middleX},${nameY})`),
    ...name(y, 2 * middleY, `translate(${nameX},${middleY})${turn}`),
  );
}

/** Where categories are many, only every few get a label. */
function thinOut(ticks: Tick[], scale: Scale, pixels: number): Tick[] {
  const stride = scale.axis.categories ? Math.ceil((ticks.length * pixels) / scale.length) : 1;
  return ticks.filter((_, index) => index % stride === 0);
}

function tickLabel([first = "", ...rest]: string[], place: Attributes): SVGTextElement {
  const lower = rest.map((line) => svg("tspan", { x: place.x, dy: TICK_LINE }, line));
  return svg("text", { class: "ll-tick", ...place }, first, ...lower);
}

function axis(which: string, { axis }: Scale, anchor: string, labels: SVGTextElement[]): SVGGElement {
  const scale = axis.categories ? "categories" : axis.log ? "log" : "linear";
  return svg("g", { "data-axis": which, "data-scale": scale, "text-anchor": anchor }, ...labels);
}

function name({ axis }: Scale, length: number, transform: string): SVGTextElement[] {
  if (!axis.label) return [];
  const font = {
    class: "ll-axis-label",
    "text-anchor": "middle",
    "font-size": 13,
    style: `color:${FOREGROUND}`,
  };
  return [svg("text", { ...font, transform }, truncate(axis.label, length * 0.92))];
}
