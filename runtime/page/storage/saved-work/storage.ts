import { site } from "../../core/site";
import type { RecordStorage } from "./records";

declare global {
  interface Window {
    /** Supplied by an LMS launch page, whose origin is shared between learners. */
    livelessonShelf?: RecordStorage;
  }
}

export function launcherStorage(): RecordStorage | undefined {
  try {
    return window.livelessonShelf ?? parent.livelessonShelf;
  } catch {
    // A parent from another origin.
    return undefined;
  }
}

/** Every method throws where the browser blocks storage. */
export function browserStorage(
  prefix = `livelesson/${encodeURIComponent(site.courseId)}/`,
  area = () => localStorage,
): RecordStorage {
  const ours = (keys: string[]) =>
    keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  return {
    keys: () => ours(Object.keys(area())),
    get: (key) => area().getItem(prefix + key),
    set: (key, value) => area().setItem(prefix + key, value),
    remove: (key) => area().removeItem(prefix + key),
    watch: (changed) => addEventListener("storage", ({ key }) => ours([key ?? ""]).forEach(changed)),
  };
}

/**
 * Storage that never throws. A browser may block storage or fill it, and a lesson must work all the same, so
 * what is refused is held in memory, and offered again when the storage next takes something.
 */
export class BufferedStorage {
  private readonly refused = new Map<string, string | null>();
  private blocked = false;

  constructor(private readonly storage: RecordStorage) {
    this.get("");
  }

  get trouble(): "blocked" | "full" | undefined {
    if (this.blocked) return "blocked";
    return this.refused.size ? "full" : undefined;
  }

  keys(): string[] {
    const keys = new Set([...(this.blocked ? [] : this.storage.keys()), ...this.refused.keys()]);
    return [...keys].filter((key) => this.refused.get(key) !== null).sort();
  }

  get(key: string): string | null {
    const held = this.refused.get(key);
    if (held !== undefined) return held;
    try {
      return this.storage.get(key);
    } catch {
      this.blocked = true;
      return null;
    }
  }

  /** Null removes the key. */
  put(key: string, value: string | null): void {
    if (!this.offer(key, value)) return;
    for (const [waiting, held] of this.refused) this.offer(waiting, held);
  }

  private offer(key: string, value: string | null): boolean {
    try {
      if (value === null) this.storage.remove(key);
      else this.storage.set(key, value);
      this.refused.delete(key);
      return true;
    } catch {
      this.refused.set(key, value);
      return false;
    }
  }
}
