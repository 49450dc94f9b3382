// The learner's own files. Their names are listed in localStorage, which answers at once and tells other tabs.

import { loadPart } from "../core/parts";
import { BufferedStorage, browserStorage } from "./saved-work/storage";
import { work } from "./saved-work/store";

export interface Upload {
  /** Its size in bytes, a space, and something that tells it from an earlier file of the same name. */
  stamp: string;
  /** Undefined until it has been read from storage. */
  base64?: string;
  trouble?: "unsaved" | "unread";
}

/** IndexedDB's code comes with the Files dialog, so a learner with no files never loads it. */
const loadContents = () => loadPart<typeof import("./part")>("storage");

/**
 * The files that a learner has added for cells to open. Each has a stamp in a list, which a page reads at once,
 * and a content, which it reads when first needed. Sends `change` when a file comes, goes or has been read.
 */
export class Uploads extends EventTarget {
  files = new Map<string, Upload>();
  /** Starts each key, in the list and among the contents. Empty where learners cannot be told apart. */
  readonly prefix = work.owner ? `livelesson-files/1/${encodeURIComponent(work.owner)}/` : "";
  readonly list: BufferedStorage;

  constructor() {
    super();
    const storage = browserStorage(this.prefix, () => {
      if (!this.prefix) throw new Error("There is no learner to keep files for");
      return localStorage;
    });
    this.list = new BufferedStorage(storage);
    this.relist();
    storage.watch?.(() => this.relist());
    // A page kept for the Back button hears of no changes meanwhile.
    addEventListener("pageshow", ({ persisted }) => persisted && this.relist());
  }

  /** The same for as long as the files are, and empty while there are none. */
  get edition(): string {
    return Array.from(this.files.values(), ({ stamp }) => stamp).join();
  }

  /** For a run. A file from another lesson may have the name of one of this lesson's folders, which wins. */
  forRun(supplied: object): Record<string, string> {
    const folders = new Set(Object.keys(supplied).map((path) => path.split("/").slice(0, -1)[0]));
    const usable = [...this.files].filter(([name, { base64 }]) => base64 !== undefined && !folders.has(name));
    return Object.fromEntries(usable.map(([name, { base64 }]) => [name, base64 as string]));
  }

  /** The names of those that cells open in place of a file of the lesson's. */
  replacing(supplied: object = {}): string[] {
    return [...this.files.keys()].filter((name) => Object.hasOwn(supplied, name));
  }

  relist(): void {
    const listed = this.list.keys().map((name): [string, Upload] => {
      const [held, stamp] = [this.files.get(name), this.list.get(name) ?? ""];
      return [name, held?.stamp === stamp ? held : { stamp }];
    });
    this.files = new Map(listed);
    this.dispatchEvent(new Event("change"));
  }

  /** Fetches the contents that this page lacks. Undefined if it has them all. */
  read(): Promise<void> | undefined {
    const reads = [...this.files]
      .filter(([, { base64 }]) => base64 === undefined)
      .map(async ([name, file]) => {
        const reading = loadContents().then((part) => part.storedContent(this.prefix + name, file.stamp));
        file.base64 = (await reading.catch(() => undefined)) ?? file.base64;
        file.trouble = file.base64 === undefined ? "unread" : undefined;
      });
    return reads.length ? Promise.all(reads).then(() => this.relist()) : undefined;
  }
}

export const uploadedFiles = new Uploads();
