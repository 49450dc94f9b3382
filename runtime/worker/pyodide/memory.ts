// Copies of the wasm memory. A copy is a list of pages, and shares what has not changed with the one before.

import { addressOf, heapEnd, type Instance } from "./emscripten";

/** In 32-bit words. */
const PAGE = 4096;
/** A page with more changed words than this is copied whole. */
const MOST_CHANGES = PAGE / 8;

/**
 * Even a short run changes a reference count or two in most pages. Such a page shares its `words` with an
 * earlier copy, and has a `patch`: the offset and the value of each word that differs, in turn.
 */
interface Page {
  words: Int32Array;
  patch?: Int32Array;
}

export type Pages = Page[];

const ZEROS: Page = { words: new Int32Array(PAGE) };
const changes = new Int32Array(2 * (MOST_CHANGES + 4));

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
    const memory = this.instance.emscripten.HEAP32;
    const pages: Pages = new Array(this.pageCount).fill(ZEROS);
    // The first copy is made while the learner waits, and has nothing to share.
    const copyPage = this.base.length ? copyChanges : copyWhole;
    this.forEachPage(pages.length, (index, start) => {
      pages[index] = copyPage(memory, start, this.base[index] ?? ZEROS);
    });
    this.base = pages;
    return pages;
  }

  /** Memory beyond the copy is cleared, so that `numpy.empty` shows nothing of another run. */
  restore(pages: Pages, hasRun: boolean): void {
    const memory = this.instance.emscripten.HEAP32;
    this.forEachPage(Math.max(pages.length, this.pageCount), (index, start) => {
      const page = pages[index] ?? ZEROS;
      if (!hasRun && page === (this.base[index] ?? ZEROS)) return;
      const { words, patch } = page;
      memory.set(words, start);
      if (patch) for (let at = 0; at < patch.length; at += 2) memory[start + patch[at]] = patch[at + 1];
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

/** The arrays that a copy keeps alive. */
export function arraysOf(pages: Pages): Int32Array[] {
  const arrays = pages.map(({ words }) => words);
  for (const { patch } of pages) if (patch) arrays.push(patch);
  return arrays;
}

function copyWhole(memory: Int32Array, start: number): Page {
  return { words: memory.slice(start, start + PAGE) };
}

function copyChanges(memory: Int32Array, start: number, old: Page): Page {
  const length = findChanges(memory, start, old.words);
  if (length > 2 * MOST_CHANGES) return copyWhole(memory, start);
  const same =
    length === (old.patch?.length ?? 0) && (old.patch?.every((word, at) => word === changes[at]) ?? true);
  return same ? old : { words: old.words, patch: length ? changes.slice(0, length) : undefined };
}

/** Fills `changes` as a patch, and returns its length. It gives up once there are too many. */
function findChanges(memory: Int32Array, start: number, words: Int32Array): number {
  let length = 0;
  for (let at = 0, from = start; at < PAGE; at += 4, from += 4) {
    const first = (memory[from] ^ words[at]) | (memory[from + 1] ^ words[at + 1]);
    if (!(first | (memory[from + 2] ^ words[at + 2]) | (memory[from + 3] ^ words[at + 3]))) continue;
    for (let word = at; word < at + 4; word++) {
      if (memory[start + word] === words[word]) continue;
      changes[length++] = word;
      changes[length++] = memory[start + word];
    }
    if (length > 2 * MOST_CHANGES) break;
  }
  return length;
}
