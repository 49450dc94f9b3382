// What each kind of output draws on: the blocks in one cell's output box.

import type { Chart } from "../../chart-spec";
import type { OutputEvent } from "../../protocol";
import { Figures } from "./figures";
import { Transcript } from "./transcript";

export type EventOf<Type> = Extract<OutputEvent, { type: Type }>;

/** Draws one kind of event, and returns the blocks that show it. */
export type Kind<Type> = (event: EventOf<Type>, area: Area) => Element[];

export class Area {
  readonly figures: Figures;
  /** The last block, if it is printed text, which more text joins. */
  transcript?: Transcript;
  /** The blocks that the latest `tail` event drew. */
  tail: Element[] = [];
  /** Blocks whose final content is still on its way. */
  readonly unfinished = new Set<Promise<void>>();
  /** The rich values of the run, frame or slot that is being redrawn. Each stays until its successor is ready. */
  spareRich: HTMLElement[] = [];
  /** The block that the next one takes the place of. */
  private outgoing?: Element;

  constructor(
    readonly box: HTMLElement,
    readonly draw: (event: OutputEvent) => Element[],
  ) {
    this.figures = new Figures(box);
  }

  clear(selector = "*"): void {
    const blocks = [...this.box.querySelectorAll<HTMLElement>(`:scope > ${selector}`)];
    this.spareRich = blocks.filter((block) => block.matches(".ll-rich"));
    const focused = document.activeElement;
    this.figures.retire(blocks);
    // A figure stays for its next chart, and keeps the focus on a point that the keyboard is moving.
    if (focused && !focused.isConnected) this.box.focus({ preventScroll: true });
    this.transcript = undefined;
    this.tail = [];
  }

  /** Draws a value where an old one is, which leaves the text after it open. */
  redraw(old: HTMLElement, event: OutputEvent): Element[] {
    const { spareRich } = this;
    this.outgoing = old;
    this.spareRich = old.matches(".ll-rich") ? [old] : [];
    const blocks = this.draw(event);
    this.outgoing = undefined;
    this.spareRich = spareRich;
    return blocks;
  }

  place(block: HTMLElement): HTMLElement {
    if (this.outgoing) {
      if (block !== this.outgoing) this.outgoing.replaceWith(block);
      return block;
    }
    this.transcript = undefined;
    return this.box.insertBefore(block, this.figures.spare[0] ?? null);
  }

  placeChart(chart: Chart): HTMLElement {
    this.transcript = undefined;
    return this.figures.add(chart);
  }

  openTranscript(): Transcript {
    if (!this.transcript) {
      const transcript = new Transcript();
      this.place(transcript.box);
      this.transcript = transcript;
    }
    return this.transcript;
  }
}
