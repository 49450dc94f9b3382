import { announce } from "../core/announce";
import { button, element, quietButton } from "../core/dom";
import { text } from "../core/text";

/** A run that ends sooner than this needs no word about its progress. */
const PATIENCE_MS = 250;

export interface Wait {
  message: string;
  fraction?: number;
  /** Ends the other run that this one is waiting for. */
  skip?: () => void;
}

/** Run, Stop and the progress of a run. */
export class Toolbar {
  /** For buttons that others add. */
  readonly actions = element("span", { class: "ll-actions" });
  private readonly run: HTMLButtonElement;
  private readonly stop: HTMLButtonElement;
  private readonly status = element("span", { class: "ll-status", hidden: true });
  private readonly message = element("span");
  private readonly meter = element("progress", { "aria-label": text("cell.progress") });
  private readonly skip = quietButton(text("cell.skip"), () => this.wait?.skip?.());
  private wait?: Wait;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(box: HTMLElement, run: () => void, stop: () => void) {
    const key = text(/Mac|iP/.test(navigator.platform) ? "cell.run_key_apple" : "cell.run_key");
    this.run = button(text("cell.run"), run, {
      class: "ll-button ll-primary",
      "data-icon": "run",
      "aria-keyshortcuts": "Control+Enter Meta+Enter Shift+Enter",
      title: key,
    });
    this.stop = button(text("cell.stop"), stop, {
      class: "ll-button ll-stop",
      "data-icon": "stop",
      hidden: true,
    });
    const keys = element("span", { class: "ll-keys", "aria-hidden": "true" }, text("editor.keys", { key }));
    box.append(this.run, this.actions, this.stop, this.status, keys);
  }

  /** With `quiet`, even Stop appears only if the run lasts. */
  busy(wait: Wait, quiet: boolean): void {
    this.wait = wait;
    if (!quiet) this.stop.hidden = false;
    if (!this.status.hidden) this.describe();
    this.timer ??= setTimeout(() => {
      this.stop.hidden = this.status.hidden = false;
      this.status.append(this.meter, this.message, this.skip);
      this.describe();
      announce(this.message.textContent);
    }, PATIENCE_MS);
  }

  rest(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (document.activeElement === this.stop || document.activeElement === this.skip) this.run.focus();
    this.stop.hidden = this.status.hidden = true;
    this.status.replaceChildren();
  }

  private describe(): void {
    const { message = "", fraction, skip } = this.wait ?? {};
    this.message.textContent = message;
    this.meter.hidden = fraction === undefined;
    this.meter.value = fraction ?? 0;
    if (!skip && document.activeElement === this.skip) this.stop.focus();
    this.skip.hidden = !skip;
  }
}
