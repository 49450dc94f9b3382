import type { Series } from "../../../chart-spec";
import { element } from "../../core/dom";
import { snapped } from "../../core/rounding";
import { text } from "../../core/text";
import { Pin } from "../../drag/pin";
import { TouchIntent } from "../../drag/touch";
import { formatValue } from "../axes/format";
import type { Layout } from "../axes/layout";
import type { Scale } from "../axes/scale";
import { drawsAll } from "../draggable";
import { clamp, contains, nearestIn, type Point } from "../svg/geometry";
import type { Handles } from "../view";
import { pointerIn } from "./pointer";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** In pixels: the finest move of a pointer, and the move of an arrow key. */
const [FINE, KEY_STEP] = [2, 8];
/** A finger that sets off up or down sooner than this is scrolling the page. */
const HOLD_MS = 200;

/**
 * The button over one point that a learner can drag. It only asks for moves: the point is a literal in the cell,
 * so the handle gets to its new place once the cell has run and the chart has been drawn again.
 */
class Handle {
  readonly node = element("button", { type: "button", class: "ll-handle" });
  private set!: Handles;
  private layout!: Layout;
  /** From the pointer to the point, while it is dragged. */
  private grip?: Point;
  private pin?: Pin;
  /** Where the last move asked to go. Keys repeat faster than cells rerun, so the next one starts from here. */
  private asked?: number[];
  private moving = false;

  constructor(
    private readonly surface: HTMLElement,
    private readonly index: number,
    private readonly onDrag: (dragging: boolean) => void,
  ) {
    const { node } = this;
    /** The last move of a finger that was not yet known to be dragging. */
    let withheld: PointerEvent | undefined;
    const touch = new TouchIntent(node, {
      holdMs: () => (this.set.axis === "x" ? undefined : HOLD_MS),
      onDrag: () => this.drag(withheld),
    });
    node.addEventListener(
      "touchmove",
      (event) => touch.dragging && event.cancelable && event.preventDefault(),
    );
    node.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      const [pointer, place] = [pointerIn(surface, event), this.place()];
      this.grip = [place[0] - pointer[0], place[1] - pointer[1]];
      this.asked = withheld = undefined;
      node.setPointerCapture(event.pointerId);
    });
    node.addEventListener("pointermove", (event) => {
      if (touch.mayScroll) withheld = event;
      else this.drag(event);
    });
    node.addEventListener("lostpointercapture", () => this.release());
    node.addEventListener("keydown", (event) => this.press(event));
    node.addEventListener("keyup", ({ key }) => key in ARROWS && !this.grip && this.release());
    node.addEventListener("blur", () => {
      this.asked = undefined;
      if (!this.grip) this.release();
    });
  }

  private get inUse(): boolean {
    return !!this.grip || this.node === document.activeElement;
  }

  private get point(): number[] {
    return this.set.points[this.index];
  }

  private place(): Point {
    return [this.layout.x.at(this.point[0]), this.layout.y.at(this.point[1])];
  }

  show(set: Handles, layout: Layout, drawn: boolean): void {
    [this.set, this.layout] = [set, layout];
    const place = this.place();
    const [x, y] = nearestIn(layout.box, place);
    const [across, up] = this.point.map((value) => formatValue(value));
    this.node.hidden = !(drawn && contains(layout.box, ...place)) && !this.inUse;
    this.node.style.left = `${(100 * x) / layout.width}%`;
    this.node.style.top = `${(100 * y) / layout.height}%`;
    this.node.dataset.axis = set.axis ?? "both";
    this.node.dataset.place = `${across}, ${up}`;
    this.node.setAttribute("aria-label", text("chart.handle", { number: this.index + 1, x: across, y: up }));
  }

  /** With no event, the point is only picked up. */
  private drag(event?: PointerEvent): void {
    const { grip, surface } = this;
    if (!grip) return;
    if (!this.pin) this.setDragging(true);
    if (!event) return;
    this.pin?.restore();
    const pointer = pointerIn(surface, event);
    const place = nearestIn(this.layout.box, [pointer[0] + grip[0], pointer[1] + grip[1]]);
    this.moveTo((scale, side) => {
      const value = scale.valueAt(place[side]);
      return snapped(value, scale.step(value, FINE));
    });
  }

  private setDragging(dragging: boolean): void {
    this.pin?.release();
    this.pin = dragging ? new Pin(this.surface) : undefined;
    this.node.toggleAttribute("data-dragged", dragging);
    this.onDrag(dragging);
  }

  private press(event: KeyboardEvent): void {
    const way = ARROWS[event.key];
    if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const from = this.asked ?? this.point;
    this.moveTo((scale, side) => {
      if (!way[side]) return from[side];
      const { step: least = 0 } = this.set;
      const round = scale.step(from[side], KEY_STEP);
      const step = least ? least * Math.max(1, Math.round(round / least)) : round;
      const value = snapped(from[side] + way[side] * step * (event.shiftKey ? 5 : 1), step);
      return value === clamp(value, ...scale.domain) ? value : from[side];
    });
  }

  private moveTo(coordinate: (scale: Scale, side: number) => number): void {
    const [x, y] = (["x", "y"] as const).map((name, side) =>
      (this.set.axis ?? name) === name ? coordinate(this.layout[name], side) : this.point[side],
    );
    const [lastX, lastY] = this.asked ?? this.point;
    if (x === lastX && y === lastY) return;
    [this.asked, this.moving] = [[x, y], true];
    this.set.move(this.index, x, y);
  }

  release(): void {
    const moved = this.moving;
    if (this.pin) this.setDragging(false);
    [this.grip, this.moving] = [undefined, false];
    if (moved) this.set.end();
  }
}

/** All the handles of one chart. They are HTML over the picture, so that each can take the focus. */
export class HandleLayer {
  readonly node = element("div", { class: "ll-chart-handles" });
  sets: Handles[] = [];
  private readonly handles = new Map<string, Handle>();

  /** `onDrag` is told when a pointer picks up a point, and when it lets go. */
  constructor(private readonly onDrag: (dragging: boolean) => void) {}

  /** A handle stays the same element for as long as its point exists, so focus, tab order and a drag outlive a redraw. */
  show(series: Series[], layout: Layout): void {
    const stale = new Map(this.handles);
    this.sets.forEach((set, order) => {
      const drawn = drawsAll(series, set.points);
      for (const index of set.points.keys()) {
        const key = `${order} ${index}`;
        if (!drawn && !this.handles.has(key)) continue;
        const handle = this.handles.get(key) ?? new Handle(this.node, index, this.onDrag);
        if (!stale.delete(key)) this.node.append(handle.node);
        this.handles.set(key, handle);
        handle.show(set, layout, drawn);
      }
    });
    for (const [key, handle] of stale) {
      this.handles.delete(key);
      handle.node.remove();
      handle.release();
    }
  }
}
