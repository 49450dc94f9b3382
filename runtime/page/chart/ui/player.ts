import type { Chart } from "../../../chart-spec";
import { button, element } from "../../core/dom";
import { text } from "../../core/text";
import { rangeInput } from "../../drag/slider";
import { clamp } from "../svg/geometry";

const WHOLE_SECONDS = 5;

/** The Play button and slider of a chart with frames. It knows which `frame` is on show, and draws none itself. */
export class Player {
  private readonly toggle = button("", () => (this.request ? this.pause() : this.play()));
  private readonly slider = rangeInput({ min: 0, "aria-label": text("chart.frame") });
  private readonly label = element("span", { "aria-hidden": "true" });
  readonly node = element(
    "div",
    { class: "ll-chart-player", hidden: true },
    this.toggle,
    this.slider,
    this.label,
  );
  frame = 0;
  private last = 0;
  private chart!: Chart;
  private request?: number;

  constructor(private readonly onFrame: () => void) {
    this.slider.addEventListener("input", () => {
      this.pause();
      this.go(this.slider.valueAsNumber);
    });
    this.pause();
  }

  /** A reader who was at the end stays at the end. */
  load(chart: Chart, frameCount: number): void {
    const last = Math.max(0, frameCount - 1);
    this.frame = this.frame === this.last ? last : Math.min(this.frame, last);
    [this.chart, this.last] = [chart, last];
    this.node.hidden = !last && !chart.frames?.[0]?.label;
    this.slider.max = String(last);
    // The label keeps the width of the longest, so that the slider does not move under the pointer.
    const longest = Math.max(
      this.labelOf(last).length,
      ...(chart.frames ?? []).map(({ label }) => label?.length ?? 0),
    );
    this.label.style.width = `${longest + 1}ch`;
    this.describe();
  }

  /** Names the frame on show, if there are frames. */
  get caption(): string {
    return this.node.hidden ? "" : this.labelOf(this.frame);
  }

  private labelOf(frame: number): string {
    const label = this.chart.frames?.[Math.min(frame, this.chart.frames.length - 1)]?.label;
    return label ?? text("chart.position", { number: frame + 1, count: this.last + 1 });
  }

  private describe(): void {
    this.slider.value = String(this.frame);
    this.label.textContent = this.labelOf(this.frame);
    this.slider.setAttribute("aria-valuetext", this.labelOf(this.frame));
  }

  private go(frame: number): void {
    if (frame === this.frame) return;
    this.frame = frame;
    this.describe();
    this.onFrame();
  }

  private play(): void {
    if (this.frame === this.last) this.go(0);
    const [first, start] = [this.frame, performance.now()];
    const seconds = this.chart.frameSeconds ?? Math.min(0.8, WHOLE_SECONDS / this.last);
    // With reduced motion, the same journey is made in a few still pictures.
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const stride = calm ? Math.ceil(0.8 / seconds) : 1;
    const advance = () => {
      const strides = Math.floor((performance.now() - start) / 1000 / seconds / stride);
      this.go(clamp(first + strides * stride, 0, this.last));
      if (this.frame < this.last && this.node.isConnected) this.request = requestAnimationFrame(advance);
      else this.pause();
    };
    this.request = requestAnimationFrame(advance);
    this.showButton("pause", text("chart.pause"));
  }

  pause(): void {
    cancelAnimationFrame(this.request ?? 0);
    this.request = undefined;
    this.showButton("run", text("chart.play"));
  }

  private showButton(icon: string, label: string): void {
    this.toggle.dataset.icon = icon;
    this.toggle.textContent = label;
  }
}
