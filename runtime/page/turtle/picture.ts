// The drawing itself: frames go in, and SVG comes out.

import { element } from "../core/dom";
import type { Box, Frame } from "./frame";
import { Layer, STROKES } from "./layer";
import { svg } from "./marks";

export class Picture {
  readonly element = element("div", { class: "ll-turtle-picture", role: "img" });
  view: Box = [0, 0, 1, 1];
  title = "";
  private background?: string;
  private backdrop = "";
  private readonly images: Record<number, string> = {};
  /** The backdrop, the drawing and the turtles. */
  private readonly layers = [0, 1, 2].map(() => new Layer(this.element, this.images));

  draw(frame: Frame): void {
    if (!frame.view) return;
    const [backdrop, items, turtles] = this.layers;
    Object.assign(this.images, frame.images);
    this.title = frame.title ?? "";
    if (String(frame.view) !== String(this.view)) for (const layer of this.layers) layer.look(frame.view);
    this.view = frame.view;
    this.background = frame.background;
    this.element.style.background = frame.background ?? "";
    this.element.style.color = frame.background ? "#000000" : "";
    if (JSON.stringify(frame.backdrop) !== this.backdrop) backdrop.change([[0, frame.backdrop ?? null]]);
    this.backdrop = JSON.stringify(frame.backdrop);
    items.change(frame.items ?? []);
    turtles.change(frame.turtles ?? []);
  }

  /** A file of its own, in the colours of a light page. */
  toSvg(): string {
    const [x, y, width, height] = this.view;
    const file = svg("svg", { viewBox: this.view.join(" "), width, height, color: "#000000", ...STROKES });
    file.appendChild(svg("title")).append(this.element.ariaLabel?.replace(/\p{Cc}/gu, " ") ?? "");
    file.append(svg("rect", { x, y, width, height, fill: this.background ?? "#ffffff" }));
    for (const node of this.element.querySelectorAll("svg > *")) file.append(node.cloneNode(true));
    return new XMLSerializer().serializeToString(file);
  }
}
