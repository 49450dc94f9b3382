// Work that makes later runs and visits quicker. It is done a piece at a time, while no run is waiting.

/** Idle tasks wait this long after a run, so that they do not delay its painting or the next one. */
const QUIET_MS = 300;

/** Does one piece, and says whether there was one to do. */
type IdleTask = () => Promise<boolean>;

export class IdleTasks {
  private paused = true;
  /** Counts the quiet spells. */
  private spell = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly mostUrgentFirst: IdleTask[]) {}

  pause(): void {
    this.paused = true;
    this.spell++;
    clearTimeout(this.timer);
  }

  resume(delay = QUIET_MS): void {
    this.pause();
    this.paused = false;
    this.timer = setTimeout(() => this.doNext(), delay);
  }

  private async doNext(): Promise<void> {
    const { spell } = this;
    for (const task of this.mostUrgentFirst) {
      const worked = await task();
      // A run came meanwhile. A task that it overtook, such as a download, may have made more work.
      if (spell !== this.spell) return worked && !this.paused ? this.resume() : undefined;
      if (worked) return this.resume(0);
    }
  }
}
