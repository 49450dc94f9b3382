// Tells a finger that drags a control from one that only scrolls the page from there.

/** A finger that has moved less than this many pixels has not shown its direction. */
const SLOP = 8;

interface Options {
  /** For a control that moves up and down, as a scroll does: how long the finger must first rest on it. */
  holdMs?: () => number | undefined;
  /** The touch has turned out to be a drag. */
  onDrag?(): void;
  /** The finger has lifted where it landed. */
  onTap?(): void;
}

/**
 * Follows each touch that starts on `node`. It is a drag if it sets off sideways or is held first, and
 * otherwise a scroll or a pinch. The node needs `touch-action: pan-y pinch-zoom`, so that the browser agrees.
 */
export class TouchIntent {
  private state: "none" | "undecided" | "drag" | "scroll" = "none";
  private start = { clientX: 0, clientY: 0 };
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    node: HTMLElement,
    private readonly options: Options = {},
  ) {
    node.addEventListener("touchstart", (event) => this.began(event), { passive: false });
    node.addEventListener("touchmove", (event) => this.moved(event), { passive: true });
    node.addEventListener("pointercancel", () => this.state === "none" || this.become("scroll"));
    node.addEventListener("touchcancel", () => this.become("none"));
    node.addEventListener("touchend", () => {
      const tapped = this.state === "undecided";
      this.become("none");
      if (tapped) options.onTap?.();
    });
  }

  get dragging(): boolean {
    return this.state === "drag";
  }

  /** While this is true, the control must not change. It is never true for a mouse. */
  get mayScroll(): boolean {
    return this.state === "undecided" || this.state === "scroll";
  }

  private began({ cancelable, changedTouches: [{ clientX, clientY }] }: TouchEvent): void {
    this.start = { clientX, clientY };
    // A touch that catches a page still gliding from the last scroll cannot be cancelled.
    this.become(cancelable ? "undecided" : "scroll");
    const holdMs = this.options.holdMs?.();
    if (holdMs && cancelable) this.timer = setTimeout(() => this.become("drag"), holdMs);
  }

  private moved({ touches }: TouchEvent): void {
    if (this.state !== "undecided") return;
    const across = Math.abs(touches[0].clientX - this.start.clientX);
    const down = Math.abs(touches[0].clientY - this.start.clientY);
    if (touches.length > 1) this.become("scroll");
    else if (Math.hypot(across, down) >= SLOP) this.become(across > down ? "drag" : "scroll");
  }

  private become(state: TouchIntent["state"]): void {
    clearTimeout(this.timer);
    this.state = state;
    if (state === "drag") this.options.onDrag?.();
  }
}
