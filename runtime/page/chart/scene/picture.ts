import { drawAxes } from "../axes/draw";
import type { Layout } from "../axes/layout";
import { deepEqual } from "../deep-equal";
import type { Mark } from "../marks/kind";
import { FONT_SIZE, svg } from "../svg/svg";

/** Drawing that takes longer goes on in another task, so that the page keeps answering. */
const SLICE_MS = 60;

/** The axes or one mark, with all that its drawing depends on. */
interface Part {
  inputs: unknown;
  node: SVGElement;
}

/**
 * The chart's SVG: the axes, and over them a group for each mark. A slider redraws a chart many times a second,
 * so a part whose inputs have not changed keeps its element.
 */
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

  draw(scene: Mark[], layout: Layout): void {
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

  private *steps(scene: Mark[], layout: Layout): Iterator<void> {
    const { x, y, ...plain } = layout;
    const axes = [plain, ...[x, y].map(({ axis, domain, pixels }) => [axis.label, axis.log, domain, pixels])];
    const gridded = !scene.some(({ series, kind }) => kind.shades?.(series));
    const wanted = [
      { inputs: [axes, gridded], draw: () => drawAxes(layout, gridded) },
      ...scene.map((mark) => ({
        inputs: [mark.count, mark.style, axes, mark.series],
        draw: () => drawMark(mark, layout, 1 / scene.length),
      })),
    ];
    const parts: Part[] = [];
    for (const { inputs, draw } of wanted) {
      const old = this.parts[parts.length];
      parts.push(old && deepEqual(old.inputs, inputs) ? old : { inputs, node: draw() });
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

function drawMark(mark: Mark, layout: Layout, share: number): SVGElement {
  const { kind, name, opacity } = mark.series;
  const attributes = {
    class: "ll-series",
    "data-kind": kind,
    "data-name": name,
    style: `color:${mark.style.color}`,
    opacity: mark.kind.ownOpacity ? undefined : opacity,
  };
  return svg("g", attributes, ...mark.kind.draw(mark, layout, share));
}
