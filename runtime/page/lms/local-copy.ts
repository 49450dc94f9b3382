import { fingerprint, parseKey, parseRecord, recoveryKey } from "../storage/saved-work/records";
import type { BufferedStorage } from "../storage/saved-work/storage";
import {
  contentOf,
  descendsFrom,
  draftOf,
  type Entry,
  type Marks,
  mergeEntries,
  nextVersion,
  parseVersion,
  timeOf,
} from "./merge";
import { readSuspendData, shortId, writeHeader } from "./suspend-data";

/** Keys and values that outlast the page. Putting null removes a key. */
export type Store = Pick<BufferedStorage, "keys" | "get" | "put" | "trouble">;

/** What a session needs of the computer that it runs on. */
export interface Computer {
  /** One of a learner's stores, by name. All tabs share it. */
  store(name: string): Store;
  /** Milliseconds since 1970, by a clock that may be wrong. */
  now(): number;
  /** From 0 to 1. */
  random(): number;
}

/**
 * One learner's work in this browser. Lessons read and write its records; the LMS's copy is merged into it at
 * launch, and is then written from it. So it is what puts back work that the LMS missed or let be overwritten.
 *
 * Versions are in a store of their own, so that records have the same form as outside an LMS.
 */
export class LocalCopy {
  readonly records: Store;
  private readonly identity: Store;
  /** By a record's key: its version, and the fingerprint of the content that has that version. */
  private readonly versions: Store;
  /** By an attempt's id, as the header of its suspend_data. */
  private readonly marks: Store;
  /** The time of the latest change seen, from whichever computer. */
  private latest = 0;

  constructor(private readonly computer: Computer) {
    this.records = computer.store("work");
    this.versions = computer.store("versions-2");
    this.marks = computer.store("marks-2");
    this.identity = computer.store("computer");
  }

  /** This browser's name in versions, made when it is first needed. */
  get id(): string {
    const id = this.identity.get("id") ?? shortId(String(this.computer.random()));
    this.identity.put("id", id);
    return id;
  }

  /** Undefined where there is neither a draft, a Reset nor a result. */
  entry(key: string): Entry | undefined {
    const kind = parseKey(key)?.kind;
    if (kind !== "draft" && kind !== "result") return undefined;
    const value = this.records.get(key);
    const record = value === null ? undefined : parseRecord(kind, value);
    const [print, stored] = parseList(this.versions.get(key));
    // They differ if storage was full, and took one of the two alone.
    const version = print === fingerprint(contentOf({ record })) ? parseVersion(stored) : undefined;
    this.latest = Math.max(this.latest, timeOf({ record, version }));
    return record || version ? { record, version } : undefined;
  }

  entries(): [string, Entry][] {
    return [...new Set([...this.records.keys(), ...this.versions.keys()])].flatMap(
      (key): [string, Entry][] => {
        const entry = this.entry(key);
        return entry ? [[key, entry]] : [];
      },
    );
  }

  /** Stores a change that the learner has just made. Null removes the record, as Reset does. */
  put(key: string, value: string | null): void {
    const before = this.entry(key);
    this.records.put(key, value);
    const record = this.entry(key)?.record;
    if (contentOf({ record }) === contentOf(before ?? {})) return;
    const time = Math.max(this.computer.now(), this.latest + 1);
    this.putVersion(key, { record, version: nextVersion(before, this.id, time) });
  }

  /** Merges in another copy's entry. Typed code that loses to a change made without it goes to the recovery list. */
  merge(key: string, theirs: Entry): void {
    const [ours, place] = [this.entry(key), parseKey(key)];
    const merged = mergeEntries(ours, theirs);
    for (const entry of ours ? [ours, theirs] : []) {
      const draft = draftOf(entry);
      const kept = draft?.source === draftOf(merged)?.source || descendsFrom(merged, entry);
      if (place && draft && !draft.controlsOnly && !kept) {
        this.records.put(recoveryKey(place.lesson, place.name, draft), JSON.stringify(draft));
      }
    }
    this.records.put(key, merged.record ? JSON.stringify(merged.record) : null);
    this.putVersion(key, merged);
  }

  /** A score belongs to its attempt: the same course in another activity may have other exercises. */
  marksOf(attempt: string): Partial<Marks> {
    return readSuspendData(this.marks.get(attempt) ?? "")?.marks ?? {};
  }

  keepMarks(attempt: string, marks: Marks): void {
    if (marks.score === undefined && !marks.passed.length) return;
    this.marks.put(attempt, writeHeader(attempt, marks, Number.POSITIVE_INFINITY));
  }

  private putVersion(key: string, entry: Entry): void {
    this.latest = Math.max(this.latest, timeOf(entry));
    this.versions.put(
      key,
      entry.version ? JSON.stringify([fingerprint(contentOf(entry)), entry.version]) : null,
    );
  }
}

function parseList(json: string | null): unknown[] {
  try {
    return [...JSON.parse(json ?? "[]")];
  } catch {
    return [];
  }
}
