// Turns marks into SVG.

import type { Mark, TextMark } from "./frame";

const LINE_HEIGHT = 1.2;
const ANCHORS = { left: "start", center: "middle", right: "end" };

export function svg(tag: string, attributes: Record<string, string | number | undefined> = {}): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) made.setAttribute(name, String(value));
  return made;
}

export function drawMarks(marks: Mark[], images: Record<number, string>): SVGElement {
  const drawn = marks.map((mark) => drawMark(mark, images));
  if (drawn.length === 1) return drawn[0];
  const group = svg("g");
  group.append(...drawn);
  return group;
}

function drawMark(mark: Mark, images: Record<number, string>): SVGElement {
  if ("text" in mark) return drawText(mark);
  if ("image" in mark) {
    const [x, y, width, height] = mark.box;
    return svg("image", { href: images[mark.image], x, y, width, height });
  }
  const [tag, points, fill] = "line" in mark ? ["polyline", mark.line] : ["polygon", mark.polygon, mark.fill];
  // Tk draws no line thinner than a pixel.
  const width = mark.width !== undefined && mark.width > 1 ? mark.width : undefined;
  return svg(tag, { points: points.join(" "), fill, stroke: mark.stroke, "stroke-width": width });
}

function drawText({ text, at: [x, y], align, fill, family, size, styles }: TextMark): SVGElement {
  const generic = /courier|mono|consol/i.test(family) ? "monospace" : "sans-serif";
  const lines = text.split("\n");
  const decorations = { underline: "underline", overstrike: "line-through" };
  const block = svg("text", {
    fill,
    "text-anchor": ANCHORS[align],
    "font-family": `"${CSS.escape(family)}", ${generic}`,
    "font-size": size,
    "font-weight": styles.includes("bold") ? "bold" : undefined,
    "font-style": styles.includes("italic") ? "italic" : undefined,
    "text-decoration": Object.entries(decorations).find(([style]) => styles.includes(style))?.[1],
    style: "white-space: pre",
  });
  for (const [index, line] of lines.entries()) {
    // The last line's descenders end at the turtle.
    const baseline = y - size * (0.25 + LINE_HEIGHT * (lines.length - 1 - index));
    // XML has no way to write a control character.
    block.appendChild(svg("tspan", { x, y: baseline.toFixed(2) })).append(line.replace(/\p{Cc}/gu, " "));
  }
  return block;
}
