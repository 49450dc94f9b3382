// The chart's SVG. It redraws only the parts that have changed.

import { alike } from "./alike";
import { drawAxes } from "./axes";
import { drawContour } from "./contour";
import { drawHeatmap } from "./heatmap";
import { drawText } from "./labels";
import type { Layout } from "./layout";
import { drawArea, drawBlocks, drawBoxes, drawLine, drawScatter, drawSegments } from "./marks";
import { isGrid, type Shown } from "./scene";
import type { Series } from "./spec";
import { FONT_SIZE, svg } from "./svg";

type Painter = (shown: Shown<never>, layout: Layout, share: number) => SVGElement[];

const PAINTERS: Record<Series["kind"], Painter> = {
  line: drawLine,
  scatter: drawScatter,
  bar: drawBlocks,
  histogram: drawBlocks,
  area: drawArea,
  arrow: drawSegments,
  segments: drawSegments,
  hline: drawSegments,
  vline: drawSegments,
  rectangles: drawBoxes,
  squares: drawBoxes,
  text: drawText,
  contour: drawContour,
  heatmap: drawHeatmap,
};
/** The others apply `opacity` to their fills alone. */
const FADED_WHOLE = ["line", "bar", "histogram", "arrow", "segments", "hline", "vline", "text"];

/** Drawing that takes longer goes on in another task, so that the page keeps answering. */
const SLICE_MS = 60;

interface Part {
  inputs: unknown;
  node: SVGElement;
}

export class Picture {
  readonly node = svg("svg", {
    class: "ll-plot",
    "aria-hidden": "true",
    "font-size": FONT_SIZE,
  });
  /** Set while a large picture is being drawn. The old one stands until the new one is whole. */
  drawing?: Promise<void>;
  private parts: Part[] = [];
  /** The latest request waits for the one under way, or frames in quick succession would never be seen. */
  private next?: Iterator<void>;
  private abandoned = false;

  draw(scene: Shown[], layout: Layout): void {
    const steps = this.steps(scene, layout);
    if (this.drawing) this.next = steps;
    else if (!advance(steps)) this.drawing = this.carryOn(steps);
  }

  abandon(): void {
    this.abandoned = true;
  }

  private async carryOn(first: Iterator<void>): Promise<void> {
    let steps: Iterator<void> | undefined = first;
    try {
      while (steps) {
        await new Promise((resume) => setTimeout(resume));
        if (this.abandoned) return;
        if (advance(steps)) [steps, this.next] = [this.next, undefined];
      }
    } finally {
      this.drawing = this.next = undefined;
    }
  }

  private *steps(scene: Shown[], layout: Layout): Iterator<void> {
    const { x, y, ...plain } = layout;
    const frame = [
      plain,
      ...[x, y].map(({ axis, domain, pixels }) => [axis.label, axis.log, domain, pixels]),
    ];
    const gridded = !scene.some(({ series }) => isGrid(series) && series.fill !== false);
    const wanted = [
      { inputs: [frame, gridded], draw: () => drawAxes(layout, gridded) },
      ...scene.map((shown) => ({
        inputs: [shown.count, shown.look, frame, shown.series, shown.blocks],
        draw: () => drawSeries(shown, layout, 1 / scene.length),
      })),
    ];
    const parts: Part[] = [];
    for (const { inputs, draw } of wanted) {
      const old = this.parts[parts.length];
      parts.push(old && alike(old.inputs, inputs) ? old : { inputs, node: draw() });
      yield;
    }
    this.show(parts);
    this.node.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
  }

  private show(parts: Part[]): void {
    parts.forEach(({ node }, index) => {
      const old = this.parts[index]?.node;
      if (!old) this.node.append(node);
      else if (old !== node) old.replaceWith(node);
    });
    for (const { node } of this.parts.slice(parts.length)) node.remove();
    this.parts = parts;
  }
}

/** Takes steps for one slice of time, and says whether they are done. */
function advance(steps: Iterator<void>): boolean {
  const until = performance.now() + SLICE_MS;
  while (performance.now() < until) if (steps.next().done) return true;
  return false;
}

function drawSeries(shown: Shown, layout: Layout, share: number): SVGElement {
  const { kind, name, opacity } = shown.series;
  const attributes = {
    class: "ll-series",
    "data-kind": kind,
    "data-name": name,
    style: `color:${shown.look.color}`,
    opacity: FADED_WHOLE.includes(kind) ? opacity : undefined,
  };
  return svg("g", attributes, ...PAINTERS[kind](shown as Shown<never>, layout, share));
}
