// Makes SVG whose whole look is in its attributes, so that a saved copy needs no stylesheet.

import { range } from "d3-array";
import { type Box, rounded } from "./geometry";

export type Attributes = Record<string, string | number | undefined>;

export const FONT_SIZE = 12;
export const FOREGROUND = "var(--ll-text, #1d2330)";
export const MUTED = "var(--ll-muted, #596273)";
export const BACKGROUND = "var(--ll-surface, #ffffff)";

/** Keeps text legible over lines. */
export const HALO = {
  style: `stroke:${BACKGROUND}`,
  "stroke-width": 3,
  "stroke-linejoin": "round",
  "paint-order": "stroke",
};

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined)
      made.setAttribute(name, typeof value === "number" ? String(rounded(value)) : value);
  }
  made.append(...children);
  return made;
}

let lastId = 0;

export function newId(): string {
  return `ll-chart-part-${++lastId}`;
}

/** Charts are lettered in the page's own font. */
export function pageFont(): string {
  return getComputedStyle(document.body).fontFamily;
}

let measurer: CanvasRenderingContext2D | undefined;

export function textWidth(label: string, size = FONT_SIZE): number {
  measurer ??= Object.assign(document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D, {
    font: `${FONT_SIZE}px ${pageFont()}`,
  });
  return (measurer.measureText(label).width * size) / FONT_SIZE;
}

export function truncate(label: string, maxWidth: number): string {
  if (textWidth(label) <= maxWidth) return label;
  const letters = [...label].slice(0, Math.max(1, maxWidth / 2));
  while (letters.length > 1 && textWidth(`${letters.join("")}…`) > maxWidth) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

/** Separate paths let see-through shapes add up where they overlap, and draw faster than one vast path. */
export function paths(
  pieces: string[],
  most: number,
  attributes: Attributes = { class: "ll-mark" },
): SVGElement[] {
  const each = Math.ceil(pieces.length / Math.max(1, most));
  return range(0, pieces.length, each).map((first) =>
    svg("path", { ...attributes, d: pieces.slice(first, first + each).join("") }),
  );
}

export function clipped(box: Box, ...children: SVGElement[]): SVGElement[] {
  const id = newId();
  const area = { x: box.left, y: box.top, width: box.right - box.left, height: box.bottom - box.top };
  return [svg("clipPath", { id }, svg("rect", area)), svg("g", { "clip-path": `url(#${id})` }, ...children)];
}
