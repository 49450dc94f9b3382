// Copies of the wasm memory. A copy is a list of pages, and shares those that have not changed with the one before.

import { addressOf, heapEnd, type Instance } from "./emscripten";

/** In 32-bit words. Python writes reference counts all over its memory, so larger pages would share little. */
const PAGE = 4096;
const ZEROS = new Int32Array(PAGE);

export type Pages = Int32Array[];

export class Memory {
  /** What the memory held when it was last copied or restored. */
  private base: Pages = [];
  /** The pages from the first to the second hold the stack, which is empty between steps. */
  private readonly stack: [number, number];

  constructor(private readonly instance: Instance) {
    const page = (name: string) => addressOf(name, instance.exports) / 4 / PAGE;
    this.stack = [Math.ceil(page("__stack_low")), Math.floor(page("__stack_high"))];
  }

  get bytesInUse(): number {
    return (this.pageCount - this.stack[1] + this.stack[0]) * PAGE * 4;
  }

  copy(): Pages {
    const words = this.instance.emscripten.HEAP32;
    const pages: Pages = new Array(this.pageCount).fill(ZEROS);
    this.forEachPage(pages.length, (index, start) => {
      const old = this.base[index] ?? ZEROS;
      pages[index] = holds(words, start, old) ? old : words.slice(start, start + PAGE);
    });
    this.base = pages;
    return pages;
  }

  /** Memory beyond the copy is cleared, so that `numpy.empty` shows nothing of another run. */
  restore(pages: Pages, hasRun: boolean): void {
    const words = this.instance.emscripten.HEAP32;
    this.forEachPage(Math.max(pages.length, this.pageCount), (index, start) => {
      const page = pages[index] ?? ZEROS;
      if (hasRun || page !== (this.base[index] ?? ZEROS)) words.set(page, start);
    });
    this.base = pages;
  }

  private get pageCount(): number {
    return Math.ceil(heapEnd(this.instance.exports) / 4 / PAGE);
  }

  private forEachPage(count: number, act: (index: number, start: number) => void): void {
    for (let index = 0; index < this.stack[0]; index++) act(index, index * PAGE);
    for (let index = this.stack[1]; index < count; index++) act(index, index * PAGE);
  }
}

function holds(words: Int32Array, start: number, page: Int32Array): boolean {
  for (let at = 0, from = start; at < PAGE; at += 4, from += 4) {
    const first = (words[from] ^ page[at]) | (words[from + 1] ^ page[at + 1]);
    if (first | (words[from + 2] ^ page[at + 2]) | (words[from + 3] ^ page[at + 3])) return false;
  }
  return true;
}
