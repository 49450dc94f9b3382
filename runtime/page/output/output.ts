// Draws a stream of output events, whether recorded at build or arriving from Python.

import type { OutputEvent } from "../../protocol";
import type { ChartView } from "../chart/view";
import { answerBox, offerFocus } from "./answer";
import { Area } from "./area";
import { kindOf } from "./kinds";
import { allReachableIfScrolling, reachableIfScrolling, resizes } from "./scrolling";

/** A run that ends sooner than this swaps its output for the old one in a single frame. */
const GRACE_MS = 120;

export type Origin = "built" | "live";

export class Output {
  /** False while the HTML from the build stands. */
  begun = false;
  private readonly area: Area;
  private waiting: OutputEvent[] = [];
  /** Set from `begin` until the old output has been taken down. */
  private replacing?: Origin;
  private timer?: ReturnType<typeof setTimeout>;
  private frame?: number;
  private question?: HTMLElement;

  constructor(
    readonly box: HTMLElement,
    private readonly replaced: () => void,
  ) {
    this.area = new Area(box, (event) => kindOf(event)(event, this.area));
    box.tabIndex = -1;
    resizes.observe(box);
  }

  get origin(): Origin {
    return this.box.dataset.origin as Origin;
  }

  get charts(): ChartView[] {
    return this.area.figures.charts;
  }

  /** With `whole`, the old output stays until the new one is complete. */
  begin(origin: Origin, whole: boolean): void {
    this.cancelFlush();
    this.closeQuestion();
    this.waiting = [];
    this.begun = true;
    this.replacing = origin;
    if (!whole) this.timer = setTimeout(() => this.stream(), GRACE_MS);
  }

  /** Drops the new output and keeps the old. False if that has been taken down already. */
  cancel(): boolean {
    if (!this.replacing) return false;
    this.cancelFlush();
    this.replacing = undefined;
    this.waiting = [];
    return true;
  }

  add(event: OutputEvent): void {
    // An unknown event is refused here, where the error cannot interrupt the drawing of others.
    kindOf(event);
    const last = this.waiting.at(-1);
    if (event.type === "text" && !event.replace && last?.type === "text" && last.stream === event.stream) {
      this.waiting[this.waiting.length - 1] = { ...last, text: last.text + event.text };
    } else {
      if (event.type === "tail" && last?.type === "tail") this.waiting.pop();
      this.waiting.push(event);
    }
    if (!this.replacing) this.frame ??= requestAnimationFrame(() => this.stream());
  }

  ask(answer: (typed: string) => void): void {
    this.stream();
    this.dropOld();
    this.closeQuestion();
    const transcript = this.area.openTranscript();
    this.question = answerBox(transcript.prompt, (typed) => {
      this.closeQuestion();
      answer(typed);
    });
    transcript.append(this.question);
    transcript.scrollToEnd();
    offerFocus(this.question);
  }

  private closeQuestion(): void {
    // Keys typed ahead must stay in the cell, out of reach of the theme's hotkeys.
    if (this.question === document.activeElement) this.box.focus({ preventScroll: true });
    this.question?.remove();
    this.question = undefined;
  }

  /** The text is on the page when this returns, and the pictures when it resolves. */
  async finish(): Promise<void> {
    this.closeQuestion();
    if (this.replacing) this.flush();
    else this.stream();
    this.dropOld();
    await Promise.all([this.area.figures.drawn(), ...this.area.unfinished.splice(0)]);
    allReachableIfScrolling(this.box);
  }

  destroy(): void {
    this.cancelFlush();
    resizes.unobserve(this.box);
    this.area.clear();
    this.area.figures.dropSpare();
  }

  /** Shows what has come so far, and follows the end of long text unless the learner has scrolled back. */
  private stream(): void {
    if (this.replacing) this.box.style.minHeight = `${this.box.offsetHeight}px`;
    const following = this.replacing || (this.area.transcript?.atEnd ?? true);
    this.flush();
    const { transcript } = this.area;
    if (!transcript) return;
    if (following) transcript.scrollToEnd();
    reachableIfScrolling(transcript.box);
  }

  private flush(): void {
    this.cancelFlush();
    const origin = this.replacing;
    if (origin) {
      this.replacing = undefined;
      this.area.clear();
      this.box.dataset.origin = origin;
    }
    for (const event of this.waiting.splice(0)) this.area.draw(event);
    if (origin) this.replaced();
  }

  private dropOld(): void {
    this.area.figures.dropSpare();
    this.box.style.minHeight = "";
  }

  private cancelFlush(): void {
    clearTimeout(this.timer);
    if (this.frame) cancelAnimationFrame(this.frame);
    this.frame = undefined;
  }
}
