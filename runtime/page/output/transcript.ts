// Printed text, which the kernel has already made plain.

import type { OutputEvent } from "../../protocol";
import { element } from "../core/dom";

/** Only the last block is laid out again as text arrives. output.css has the height of a full one. */
const BLOCK_LINES = 250;

/** Text from all streams between two other outputs, in one box that scrolls when it is long. */
export class Transcript {
  readonly box = element("div", { class: "ll-transcript", translate: "no" });
  private block = this.box.appendChild(element("div"));
  private linesInBlock = 0;
  private stream?: string;
  /** What follows the last newline, which a later event may replace. */
  private lastLine = new Text();

  write({ stream, text, replace }: Extract<OutputEvent, { type: "text" }>): void {
    const lines = ((stream === this.stream && !replace ? this.lastLine.data : "") + text).split("\n");
    const unfinished = lines.pop() ?? "";
    while (lines.length) {
      const fitting = lines.splice(0, BLOCK_LINES - this.linesInBlock);
      this.lineFor(stream).data = "";
      this.lastLine.before(`${fitting.join("\n")}\n`);
      this.linesInBlock += fitting.length;
      if (this.linesInBlock === BLOCK_LINES) this.seal();
    }
    if (unfinished || replace) this.lineFor(stream).data = unfinished;
  }

  /** Puts this straight after the last character. */
  append(inline: HTMLElement): void {
    this.block.append(inline);
  }

  /** What an `input()` here is asking. */
  get prompt(): string {
    return this.lastLine.data.trim();
  }

  get atEnd(): boolean {
    return this.box.scrollHeight - this.box.scrollTop - this.box.clientHeight < 30;
  }

  scrollToEnd(): void {
    this.box.scrollTop = this.box.scrollHeight;
  }

  private lineFor(stream: string): Text {
    if (stream !== this.stream) {
      this.stream = stream;
      this.lastLine = new Text();
      this.block.append(element("pre", { class: "ll-text", "data-stream": stream }, this.lastLine));
    }
    return this.lastLine;
  }

  private seal(): void {
    this.block.className = "ll-full";
    this.block = this.box.appendChild(element("div"));
    this.linesInBlock = 0;
    this.stream = undefined;
  }
}
