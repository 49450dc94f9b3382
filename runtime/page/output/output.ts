// Draws a stream of output events, whether recorded at build or arriving from Python.

import type { OutputEvent } from "../../protocol";
import type { ChartView } from "../chart/view";
import { answerBox, offerFocus } from "./answer";
import { Area } from "./area";
import { kindOf, LASTING } from "./kinds";
import { measureAfterLayout, reachableIfScrolling, resizes } from "./scrolling";

/** A run that ends sooner than this swaps its output for the old one in a single frame. */
const GRACE_MS = 120;
/** A hidden tab has no frames, and its events must not pile up. */
const MOST_WAITING = 5000;

export type Origin = "built" | "live";

/** One cell's output box. Events are gathered, and drawn once for each frame of the screen. */
export class Output {
  /** False while the HTML from the build stands. */
  begun = false;
  private readonly area: Area;
  private waiting: OutputEvent[] = [];
  /** Set from `begin` until the old output has been taken down. */
  private replacing?: Origin;
  private timer?: ReturnType<typeof setTimeout>;
  private frame?: number;
  private answerBox?: HTMLElement;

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
    this.closePrompt();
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
    this.enqueue(event);
    if (this.replacing) return;
    if (this.waiting.length > MOST_WAITING) this.stream();
    else this.frame ??= requestAnimationFrame(() => this.stream());
  }

  /** What this event makes needless is never drawn. */
  private enqueue(event: OutputEvent): void {
    const last = this.waiting.at(-1);
    if (event.type === "frame") {
      for (const each of event.events) this.enqueue(each);
      return;
    }
    if (event.type === "clear") this.waiting = this.waiting.filter(({ type }) => LASTING.has(type));
    if (event.type === "update")
      this.waiting = this.waiting.filter((each) => each.type !== "update" || each.id !== event.id);
    if (event.type === "tail" && last?.type === "tail") this.waiting.pop();
    const joins = event.type === "text" && !event.replace && !event.style;
    if (joins && last?.type === "text" && !last.style && last.stream === event.stream)
      this.waiting[this.waiting.length - 1] = { ...last, text: last.text + event.text };
    else this.waiting.push(event);
  }

  ask(answer: (typed: string) => void): void {
    this.stream();
    this.dropOld();
    this.closePrompt();
    const transcript = this.area.openTranscript();
    this.answerBox = answerBox(transcript.prompt, (typed) => {
      this.closePrompt();
      answer(typed);
    });
    transcript.append(this.answerBox);
    transcript.scrollToEnd();
    offerFocus(this.answerBox);
  }

  private closePrompt(): void {
    // Keys typed ahead must stay in the cell, out of reach of the theme's hotkeys.
    if (this.answerBox === document.activeElement) this.box.focus({ preventScroll: true });
    this.answerBox?.remove();
    this.answerBox = undefined;
  }

  /** The text is on the page when this returns, and the pictures when it resolves. */
  async finish(): Promise<void> {
    this.closePrompt();
    if (this.replacing) this.flush();
    else this.stream();
    this.dropOld();
    await Promise.all([this.area.figures.drawn(), ...this.area.unfinished]);
    measureAfterLayout(this.box);
  }

  destroy(): void {
    this.cancelFlush();
    resizes.unobserve(this.box);
    this.area.clear();
    this.area.figures.dropSpare();
  }

  /** Shows what has come so far, and follows the end of long text unless the learner has scrolled back. */
  private stream(): void {
    // Output that is being redrawn never gets shorter, or the page below it would jump.
    if (this.replacing || this.waiting.some(redraws))
      this.box.style.minHeight = `${this.box.getBoundingClientRect().height}px`;
    const before = this.area.transcript;
    const following = this.replacing || (before?.atEnd ?? true);
    const scrolled = before?.box.scrollTop ?? 0;
    this.flush();
    const { transcript } = this.area;
    if (!transcript) return;
    if (following) transcript.scrollToEnd();
    else if (transcript !== before) transcript.box.scrollTop = scrolled;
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
    const events = this.waiting.splice(0);
    for (const event of events) this.area.draw(event);
    this.area.spareRich = [];
    if (!origin && events.some(({ type }) => type === "clear")) this.area.figures.dropSpare();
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

function redraws(event: OutputEvent): boolean {
  return event.type === "clear" || event.type === "update" || "replace" in event;
}
