// Work that makes later runs and visits quicker. It is done a piece at a time, while no run is waiting.

/** Chores wait this long after a run, so that they do not delay its painting or the next one. */
const QUIET_MS = 300;

/** Does one piece, and says whether there was one to do. */
type Chore = () => Promise<boolean>;

export class Chores {
  private paused = true;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly mostUrgentFirst: Chore[]) {}

  pause(): void {
    this.paused = true;
    clearTimeout(this.timer);
  }

  resume(delay = QUIET_MS): void {
    this.pause();
    this.paused = false;
    this.timer = setTimeout(() => this.doNext(), delay);
  }

  private async doNext(): Promise<void> {
    for (const chore of this.mostUrgentFirst) {
      const worked = await chore();
      if (this.paused) return;
      if (worked) return this.resume(0);
    }
  }
}
