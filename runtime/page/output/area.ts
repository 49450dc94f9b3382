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
  readonly unfinished: Promise<void>[] = [];

  constructor(
    private readonly box: HTMLElement,
    readonly draw: (event: OutputEvent) => Element[],
  ) {
    this.figures = new Figures(box);
  }

  clear(): void {
    this.figures.retire([...this.box.children]);
    this.transcript = undefined;
    this.tail = [];
  }

  place(block: HTMLElement): HTMLElement {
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
