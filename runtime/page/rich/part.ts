// Draws a value's own HTML, SVG or PNG.

import type { OutputEvent } from "../../protocol";
import { element } from "../core/dom";
import { clean } from "./sanitize";

type Rich = Extract<OutputEvent, { type: "rich" }>;

/** The page's stylesheet does not reach into a shadow root. */
const TABLE_STYLE = `
  table { border: 0; border-collapse: collapse; font-variant-numeric: tabular-nums; }
  th, td { padding: 0.3em 0.75em; border: 0; border-bottom: 1px solid var(--ll-border); text-align: end; }
  thead tr:last-child th { border-bottom-color: var(--ll-muted); }
  img { max-width: 100%; }
  a { color: var(--ll-accent); }
`;

export function drawRich(event: Rich): HTMLElement {
  if (event.format !== "html") return element("div", { class: "ll-drawn" }, picture(event));
  // The shadow root keeps its styles in. They can still reach its host, so the box around that clips it.
  const host = element("div", { translate: "no" });
  const content = clean(event.data);
  // pandas leaves blank headers, which a screen reader would announce for every cell under them.
  for (const header of content.querySelectorAll("th")) if (!header.textContent.trim()) header.role = "cell";
  host.attachShadow({ mode: "open" }).append(element("style", {}, TABLE_STYLE), content);
  const label = event.text.split("\n", 1)[0];
  return element("div", { class: "ll-drawn", role: "group", tabindex: 0, "aria-label": label }, host);
}

function picture({ format, data, text }: Rich): HTMLElement {
  const src = format === "png" ? `data:image/png;base64,${data}` : svgAddress(data);
  return element("img", { src, alt: text });
}

function svgAddress(markup: string): string {
  const drawing = clean(markup).querySelector("svg");
  // Serialising also adds the namespace, which hand-written SVG tends to lack.
  const xml = drawing ? new XMLSerializer().serializeToString(drawing) : "";
  return `data:image/svg+xml,${encodeURIComponent(xml)}`;
}
