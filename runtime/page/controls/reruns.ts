// Runs a cell again as its controls move: one run at a time, each with the newest source.

import type { Cell } from "../cell/cell";

/** How long a newer value waits for a run that it has made pointless. */
const PATIENCE_MS = 1000;

export class Reruns {
  private draining = false;
  private wanted = false;
  private held = false;
  private unannounced = false;

  constructor(
    private readonly cell: Cell,
    private readonly box: HTMLElement,
    private readonly settled: () => void,
  ) {}

  get busy(): boolean {
    return this.draining;
  }

  private set busy(busy: boolean) {
    this.draining = busy;
    this.box.toggleAttribute("data-busy", busy);
  }

  /** The run starts in a microtask, so it takes in an edit that follows this call. */
  request(): void {
    this.wanted = true;
    if (this.busy) return;
    this.busy = true;
    queueMicrotask(() => this.drain());
  }

  /** Keeps the axes still until `letGo`. */
  hold(): void {
    this.held = true;
  }

  letGo(): void {
    this.held = false;
    this.settle();
  }

  private async drain(): Promise<void> {
    const { cell } = this;
    while (this.wanted && !cell.signal.aborted) {
      this.wanted = false;
      this.unannounced = true;
      let [overtaken, wasInOwnCell] = [false, false];
      const impatience = setInterval(() => {
        // Earlier cells and imports are left to finish, since the next run would only have to redo them.
        if (this.wanted && wasInOwnCell) {
          overtaken = true;
          cell.active?.abandon();
        }
        wasInOwnCell = Boolean(cell.active?.isInOwnCell);
      }, PATIENCE_MS / 2);
      if (this.held) for (const view of cell.charts) view.holdAxes(true);
      const status = await cell.run({ keepOutput: true });
      clearInterval(impatience);
      // Stop, Reset or Run was pressed, which outranks a value that is waiting.
      if (status === "stopped" && !overtaken) break;
    }
    this.busy = this.wanted = false;
    this.settle();
  }

  private settle(): void {
    if (this.busy || this.held || !this.unannounced) return;
    this.unannounced = false;
    for (const view of this.cell.charts) view.holdAxes(false);
    this.settled();
  }
}
