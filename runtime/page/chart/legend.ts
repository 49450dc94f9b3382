import { group, range } from "d3-array";
import { element } from "../dom";
import { text } from "../text";
import { alike } from "./alike";
import type { Layer } from "./looks";
import { formatValue } from "./numbers";
import { blocksOf, MARKER, markerPath, strokeOf } from "./paint";
import { isGrid } from "./scene";
import { Shading } from "./shading";
import type { GridSeries } from "./spec";
import { svg } from "./svg";

export const SWATCH = { width: 26, height: 14 };
/** The rest are named in the tip and the table. */
const MOST_NAMES = 100;

/** What the legend shows, as pictures and words in turn. An entry with a `name` switches that series. */
export interface Entry {
  name?: string;
  parts: (SVGSVGElement | string)[];
}

export function legendEntries(layers: Layer[]): Entry[] {
  const named = group(
    layers.filter(({ series }) => series.name),
    ({ series }) => series.name as string,
  );
  const shaded = layers.filter(
    (layer): layer is Layer<GridSeries> => isGrid(layer.series) && layer.series.fill !== false,
  );
  const unlisted = named.size - MOST_NAMES;
  return [
    ...[...named].slice(0, MOST_NAMES).map(([name, sharing]) => ({ name, parts: [swatch(sharing), name] })),
    ...(unlisted > 0 ? [{ parts: [text("chart.more_series", { count: formatValue(unlisted) })] }] : []),
    ...shaded.slice(0, 2).map(colorKey),
  ];
}

export function swatch(sharing: Layer[]): SVGSVGElement {
  const kinds = [...group(sharing, ({ series }) => series.kind).values()].map(([first]) => first);
  return svg(
    "svg",
    SWATCH,
    ...kinds.map((layer) => svg("g", { style: `color:${layer.look.color}` }, ...sample(layer))),
  );
}

function sample(layer: Layer): SVGElement[] {
  const { series, look } = layer;
  const stroke = strokeOf({ look, series: { ...series, width: Math.min(series.width ?? 2, 4) } }, 2);
  const line = svg("path", { ...stroke, d: "M2,7H24" });
  const marker = svg("path", { ...MARKER, d: `M13,7${markerPath(look.shape, 4)}` });
  const block = "M7,1h12v12h-12z";
  switch (series.kind) {
    case "scatter":
      return [marker];
    case "line":
      return series.markers ? [line, marker] : [line];
    case "arrow":
      return [line, svg("path", { d: "M26,7l-9,-4v8z", fill: "currentColor" })];
    case "bar":
    case "histogram":
      return blocksOf(layer, block);
    case "text":
      return [svg("text", { x: 9, y: 12, fill: "currentColor", "font-size": 13 }, "a")];
    case "area":
    case "rectangles":
    case "squares":
    case "heatmap":
      return [
        svg("path", { ...stroke, d: block, "stroke-width": 1, fill: "currentColor", "fill-opacity": 0.25 }),
      ];
    default:
      return [line];
  }
}

function colorKey(layer: Layer<GridSeries>): Entry {
  const shading = new Shading(layer);
  const [low, high] = shading.domain;
  const steps = range(16).map((step) => {
    const share = step / 15;
    const value =
      layer.series.zScale === "log" ? low ** (1 - share) * high ** share : low + (high - low) * share;
    const style = `color:${shading.strength(value) < 0 ? shading.negativeColor : layer.look.color}`;
    return svg("rect", { x: step * 5, y: 2, width: 5, height: 10, style, opacity: shading.opacity(value) });
  });
  const ramp = svg(
    "svg",
    { ...SWATCH, width: 80, fill: "currentColor", "shape-rendering": "crispEdges" },
    ...steps,
  );
  const { zLabel } = layer.series;
  return {
    parts: [
      ...(zLabel ? [text("chart.key", { name: zLabel })] : []),
      formatValue(low, 3),
      ramp,
      formatValue(high, 3),
    ],
  };
}

export class Legend {
  readonly node = element("div", {
    class: "ll-chart-legend",
    role: "group",
    "aria-label": text("chart.legend"),
  });
  readonly hidden = new Set<string>();
  /** All that the entries were made from, which is all but the points. */
  private inputs?: unknown;
  private readonly buttons = new Map<string, HTMLButtonElement>();

  constructor(private readonly onToggle: () => void) {}

  show(layers: Layer[]): void {
    const inputs = layers.map(({ series, look }) => [
      look,
      isGrid(series) ? series : Object.values(series).filter((value) => !Array.isArray(value)),
    ]);
    if (alike(inputs, this.inputs)) return;
    this.inputs = inputs;
    const nodes = legendEntries(layers).map(({ name, parts }) => {
      const node = name === undefined ? element("span", { class: "ll-chart-key" }) : this.button(name);
      node.replaceChildren(
        ...parts.map((part) => (typeof part === "string" ? element("span", {}, part) : part)),
      );
      return node;
    });
    for (const picture of nodes.flatMap((node) => [...node.querySelectorAll("svg")]))
      picture.ariaHidden = "true";
    for (const [name, button] of this.buttons) if (!nodes.includes(button)) this.buttons.delete(name);
    // A button that is moved loses focus, so those that stay are left where they are.
    for (const child of [...this.node.children]) if (!nodes.includes(child as HTMLElement)) child.remove();
    nodes.forEach((node, index) => {
      if (this.node.children[index] !== node) this.node.insertBefore(node, this.node.children[index] ?? null);
    });
  }

  private button(name: string): HTMLButtonElement {
    const existing = this.buttons.get(name);
    if (existing) return existing;
    const button = element("button", { type: "button", "aria-pressed": String(!this.hidden.has(name)) });
    button.addEventListener("click", () => {
      if (!this.hidden.delete(name)) this.hidden.add(name);
      button.setAttribute("aria-pressed", String(!this.hidden.has(name)));
      this.onToggle();
    });
    this.buttons.set(name, button);
    return button;
  }
}
