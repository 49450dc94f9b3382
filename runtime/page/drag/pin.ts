/**
 * Keeps an element of a cell at one height on the screen, until the pointer lets go. A drag reruns the
 * cell, so lines above the pointer come, go and wrap, and would otherwise move what is being dragged.
 * Browsers' own scroll anchoring does not serve: it chooses its element itself.
 */
export class Pin {
  private readonly top: number;
  private readonly cell: HTMLElement | null;
  private readonly observer = new ResizeObserver(() => this.restore());
  private readonly life = new AbortController();
  /** How far the cell stands below its place in the page. */
  private shift = 0;

  constructor(private readonly node: HTMLElement) {
    this.top = node.getBoundingClientRect().top;
    this.cell = node.closest("run-python");
    for (const type of ["pointerup", "pointercancel", "wheel", "contextmenu"]) {
      addEventListener(type, () => this.release(), { capture: true, signal: this.life.signal });
    }
    this.watch();
  }

  /** Puts the element back at once. This also happens before each frame is painted. */
  restore(): void {
    const drift = () => this.node.getBoundingClientRect().top - this.top;
    if (this.life.signal.aborted || !this.node.offsetParent || Math.abs(drift()) < 0.5) return;
    scrollBy({ top: drift() - this.shift, behavior: "instant" });
    // At either end of the page, or in a frame that fits it, there is nowhere to scroll to.
    this.shift -= drift();
    this.cell?.style.setProperty("top", `${this.shift}px`);
  }

  release(): void {
    this.life.abort();
    this.observer.disconnect();
    this.cell?.style.removeProperty("top");
  }

  /** A new observation is always reported, between layout and paint. No other callback comes that late. */
  private watch(): void {
    if (this.life.signal.aborted) return;
    this.observer.disconnect();
    this.observer.observe(this.node);
    requestAnimationFrame(() => this.watch());
  }
}
