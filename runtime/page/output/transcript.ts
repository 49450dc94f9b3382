// Printed text, whose terminal codes the kernel has already obeyed.

import type { OutputEvent, TextStyle } from "../../protocol";
import { element } from "../core/dom";

/** Only the last block is laid out again as text arrives. output.css has the height of a full one. */
const BLOCK_LINES = 250;

/** Text from all streams between two other outputs, in one box that scrolls when it is long. */
export class Transcript {
  readonly box = element("div", { class: "ll-transcript", translate: "no" });
  private block = this.box.appendChild(element("div"));
  private linesInBlock = 0;

  write({ stream, text, style, replace }: Extract<OutputEvent, { type: "text" }>): void {
    if (replace) this.removeLines(replace);
    const lines = text.split("\n");
    const unfinished = lines.pop();
    while (lines.length) {
      const fitting = lines.splice(0, BLOCK_LINES - this.linesInBlock);
      this.runFor(stream).append(styled(`${fitting.join("\n")}\n`, style));
      this.linesInBlock += fitting.length;
      if (this.linesInBlock === BLOCK_LINES) this.seal();
    }
    if (unfinished) this.runFor(stream).append(styled(unfinished, style));
  }

  /** Puts this straight after the last character. */
  append(inline: HTMLElement): void {
    this.block.append(inline);
  }

  /** What an `input()` here is asking. */
  get prompt(): string {
    const { textContent } = this.block;
    return textContent.slice(textContent.lastIndexOf("\n") + 1).trim();
  }

  get atEnd(): boolean {
    return this.box.scrollHeight - this.box.scrollTop - this.box.clientHeight < 30;
  }

  scrollToEnd(): void {
    this.box.scrollTop = this.box.scrollHeight;
  }

  private runFor(stream: string): Element {
    const last = this.block.lastElementChild;
    if (last?.getAttribute("data-stream") === stream) return last;
    return this.block.appendChild(element("pre", { class: "ll-text", "data-stream": stream }));
  }

  /** What follows the last newline counts as a line, even if it is nothing. */
  private removeLines(count: number): void {
    for (let left = count; left; ) {
      const run = this.block.lastElementChild;
      const piece = run?.lastChild;
      if (piece) {
        const lines = (piece.textContent ?? "").split("\n");
        const isLast = lines.length > left;
        if (isLast) piece.textContent = `${lines.slice(0, -left).join("\n")}\n`;
        else piece.remove();
        this.linesInBlock -= isLast ? left - 1 : lines.length - 1;
        left = isLast ? 0 : left - (lines.length - 1);
      } else if (run) run.remove();
      else if (!this.unseal()) break;
    }
    if (this.linesInBlock === BLOCK_LINES) this.seal();
  }

  private seal(): void {
    this.block.className = "ll-full";
    this.block = this.box.appendChild(element("div"));
    this.linesInBlock = 0;
  }

  /** Goes back from an empty block to the one before, if there is one. */
  private unseal(): boolean {
    const before = this.block.previousElementSibling as HTMLDivElement | null;
    if (!before) return false;
    this.block.remove();
    this.block = before;
    this.block.className = "";
    this.linesInBlock = BLOCK_LINES;
    return true;
  }
}

function styled(text: string, style?: TextStyle): Node | string {
  if (!style) return text;
  const { effects = "", ...colors } = style;
  const properties = Object.entries(colors).map(([name, color]) => `--ll-${name}:${color}`);
  return element("span", { class: "ll-styled", style: properties.join(";"), "data-effects": effects }, text);
}
