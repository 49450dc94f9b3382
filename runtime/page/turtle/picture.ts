// The drawing itself: frames go in, and SVG comes out.

import { element } from "../core/dom";
import type { Box, Change, Frame, Mark } from "./frame";
import { drawMarks, svg } from "./marks";

const SHARED = {
  fill: "none",
  "fill-rule": "evenodd",
  "stroke-linecap": "round",
  "stroke-linejoin": "round",
};
/** A browser paints a whole layer again after any change, so a crowded one is changed less often. */
const ELEMENTS_PER_MS = 40;
const FRAME_MS = 16;

class Layer {
  readonly root = svg("svg", { ...SHARED, "aria-hidden": "true" });
  private readonly nodes = new Map<number, SVGElement>();
  private readonly pending = new Map<number, Mark[] | null>();
  private highest = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly images: Record<number, string>) {}

  change(changes: Change[], atOnce: boolean): void {
    for (const [number, marks] of changes) this.pending.set(number, marks);
    const pause = this.nodes.size / ELEMENTS_PER_MS;
    if (atOnce || pause < FRAME_MS) this.paint();
    else if (changes.length) this.timer ??= setTimeout(() => this.paint(), pause);
  }

  private paint(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const [number, marks] of this.pending) {
      const old = this.nodes.get(number);
      if (marks) {
        const node = drawMarks(marks, this.images);
        if (old) old.replaceWith(node);
        else this.root.insertBefore(node, this.above(number));
        this.nodes.set(number, node);
      } else {
        old?.remove();
        this.nodes.delete(number);
      }
    }
    this.pending.clear();
  }

  /** A turtle that was hidden comes back to its place among the others. */
  private above(number: number): SVGElement | null {
    this.highest = Math.max(this.highest, number);
    if (number === this.highest) return null;
    const next = [...this.nodes.keys()].reduce(
      (low, each) => (each > number && each < low ? each : low),
      Infinity,
    );
    return this.nodes.get(next) ?? null;
  }
}

export class Picture {
  view: Box = [0, 0, 1, 1];
  title = "";
  private readonly images: Record<number, string> = {};
  private readonly items = new Layer(this.images);
  /** Apart, so that turtles can move without the drawing being painted again. */
  private readonly turtles = new Layer(this.images);
  private readonly backdrop = svg("svg", { "aria-hidden": "true" });
  private backdropShown = "";
  private background?: string;
  private readonly layers = [this.backdrop, this.items.root, this.turtles.root];
  readonly element = element("div", { class: "ll-turtle-picture", role: "img" }, ...this.layers);

  draw(frame: Frame, atOnce: boolean): void {
    if (!frame.view) return;
    Object.assign(this.images, frame.images);
    this.title = frame.title ?? "";
    if (String(frame.view) !== String(this.view))
      for (const layer of this.layers) layer.setAttribute("viewBox", frame.view.join(" "));
    this.view = frame.view;
    this.background = frame.background;
    this.element.style.background = frame.background ?? "";
    this.element.style.color = frame.background ? "#000000" : "";
    const backdrop = JSON.stringify(frame.backdrop ?? []);
    if (backdrop !== this.backdropShown)
      this.backdrop.replaceChildren(drawMarks(frame.backdrop ?? [], this.images));
    this.backdropShown = backdrop;
    this.items.change(frame.items ?? [], atOnce);
    this.turtles.change(frame.turtles ?? [], atOnce);
  }

  /** A file of its own, in the colours of a light page. */
  toSvg(): string {
    const [x, y, width, height] = this.view;
    const file = svg("svg", { viewBox: this.view.join(" "), width, height, color: "#000000", ...SHARED });
    file.appendChild(svg("title")).append(this.element.ariaLabel?.replace(/\p{Cc}/gu, " ") ?? "");
    file.append(svg("rect", { x, y, width, height, fill: this.background ?? "#ffffff" }));
    for (const layer of this.layers) for (const node of layer.children) file.append(node.cloneNode(true));
    return new XMLSerializer().serializeToString(file);
  }
}
