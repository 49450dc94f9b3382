// Shows the values of the item that is pointed at, tapped or reached by the arrow keys.

import { element } from "../dom";
import { text } from "../text";
import { clamp, contains, isDrawn, nearestIn, type Point } from "./geometry";
import { swatch } from "./legend";
import { formatValue } from "./numbers";
import { fieldsOf, shownValue } from "./readings";
import { isGrid } from "./scene";
import type { Chart } from "./spec";
import type { Spot, Spots } from "./spots";

export function pointerIn(surface: HTMLElement, event: PointerEvent): Point {
  const { left, top, width, height } = surface.getBoundingClientRect();
  // A frame or a slide may be scaled as a whole.
  return [
    ((event.clientX - left) * surface.offsetWidth) / width,
    ((event.clientY - top) * surface.offsetHeight) / height,
  ];
}

export class Inspector {
  private readonly ring = element("div", { class: "ll-chart-ring", hidden: true });
  private readonly tip = element("div", { class: "ll-chart-tip", hidden: true, "aria-hidden": "true" });
  private readonly voice = element("div", { class: "ll-unseen", "aria-live": "polite" });
  readonly nodes = [this.ring, this.tip, this.voice];
  private drawn?: { chart: Chart; spots: Spots };
  private spot?: Spot;

  constructor(surface: HTMLElement) {
    const point = (event: PointerEvent) => this.select(this.drawn?.spots.nearest(pointerIn(surface, event)));
    surface.addEventListener("pointermove", point);
    surface.addEventListener("pointerdown", point);
    // A finger leaves as soon as it lifts, and its tip should stay until the next tap.
    surface.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.select());
    surface.addEventListener("pointercancel", () => this.select());
    surface.addEventListener("blur", () => this.select());
    surface.addEventListener("keydown", (event) => this.press(event));
  }

  follow(chart: Chart, spots: Spots): void {
    this.drawn = { chart, spots };
    const { spot } = this;
    this.select(spot && spot.index < spots.scene[spot.layer]?.count ? spot : undefined);
  }

  private readonly dismiss = (event: KeyboardEvent): void => {
    if (event.key === "Escape") this.select();
  };

  select(spot?: Spot): void {
    this.spot = spot;
    this.tip.hidden = this.ring.hidden = !spot;
    // A tip must close on Escape wherever the focus is. Cells stop keys from bubbling, so this one is captured.
    document[spot ? "addEventListener" : "removeEventListener"](
      "keydown",
      this.dismiss as EventListener,
      true,
    );
    if (!spot || !this.drawn) return;
    const { chart, spots } = this.drawn;
    const shown = spots.scene[spot.layer];
    const { name } = shown.series;
    const rows = fieldsOf(chart, shown.series).map(({ heading, at }) =>
      element("div", {}, element("span", {}, heading), " ", element("b", {}, shownValue(at(spot.index)))),
    );
    this.tip.replaceChildren(...(name ? [element("strong", {}, swatch([shown]), name)] : []), ...rows);

    const { box, width, height } = spots.layout;
    const place = spots.place(spot);
    const [x, y] = isDrawn(place) ? nearestIn(box, place) : [(box.left + box.right) / 2, box.bottom];
    this.ring.hidden = !contains(box, ...place);
    this.ring.style.translate = `${x}px ${y}px`;
    const [across, down] = [this.tip.offsetWidth, this.tip.offsetHeight];
    const left = clamp(x - across / 2, 0, Math.max(0, width - across));
    const top = y - down - 14 >= 0 ? y - down - 14 : Math.min(y + 14, height - down);
    this.tip.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  }

  private press(event: KeyboardEvent): void {
    if (!this.drawn || event.altKey || event.ctrlKey || event.metaKey) return;
    const spot = stepped(this.drawn.spots, this.spot, event.key);
    if (!spot) return;
    event.preventDefault();
    event.stopPropagation();
    this.select(spot);
    const position = {
      number: formatValue(spot.index + 1),
      count: formatValue(this.drawn.spots.scene[spot.layer].count),
    };
    const lines = [...this.tip.children].map(
      (line) => (line.matches("strong") ? line.lastChild : line)?.textContent,
    );
    this.voice.textContent = [...lines, text("chart.position", position)].join(", ");
  }
}

/** Where a key leads. In a grid, Up and Down move by rows, and leave the series at its edge. */
function stepped({ scene, layout }: Spots, from: Spot | undefined, key: string): Spot | undefined {
  const layers = [...scene.keys()].filter((layer) => scene[layer].count > 0);
  if (!layers.length || !/^(Arrow|Home$|End$|Page)/.test(key)) return undefined;
  const { layer, index } = from ?? { layer: layers[0], index: 0 };
  const { series, count } = scene[layer];
  const at = (layer: number, index: number) => ({ layer, index: clamp(index, 0, scene[layer].count - 1) });
  if (key === "Home" || key === "End") return at(layer, key === "Home" ? 0 : count);
  if (!from) return at(layer, 0);
  const leap = Math.ceil(count / 10);
  const moves: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, PageUp: -leap, PageDown: leap };
  if (key in moves) return at(layer, index + moves[key]);
  const way = key === "ArrowDown" ? 1 : -1;
  if (isGrid(series)) {
    const next = index + way * series.x.length * Math.sign(layout.y.pixels[1] - layout.y.pixels[0]);
    if (next >= 0 && next < count) return at(layer, next);
  }
  return at(layers.at((layers.indexOf(layer) + way) % layers.length) as number, index);
}
