// The text that an LMS keeps for a learner, `cmi.suspend_data`.
//
//   version 2   LL2-ATTEMPT:SCORE:PASSED:TRIED:ENTRIES
//   version 1   LL1:SCORE:PASSED:TRIED:ENTRIES
//
// ATTEMPT is an id of four characters. SCORE is the best so far, or empty. PASSED and TRIED are runs of
// six-character codes. ENTRIES is a JSON object of stored records by key, raw-deflated, in base64. In version 2
// a record may have its version as `v`, and a Reset is a `v` alone.

// The browser's own compression is asynchronous, and a page that is closing cannot wait for it.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { fingerprint, parseKey, parseRecord } from "../storage/saved-work/records";
import { type Entry, type Marks, parseVersion } from "./merge";

const FORMAT = /^LL(?:1|2-(\w{4})):(\d{1,3}(?:\.\d\d?)?|):((?:[\w-]{6})*):((?:[\w-]{6})*):(.*)$/s;
const CODE_LENGTH = 6;
const FRAME_LENGTH = "LL2-abcd:100.00:::".length;

export interface SuspendData {
  /** Absent in version 1, and before the first launch. */
  attempt?: string;
  marks: Marks;
  packed: string;
}

/** Four characters, as an attempt or a computer is known by. */
export const shortId = (seed: string) => fingerprint(seed).padStart(4, "0").slice(-4);

/** Undefined for what a later release, or another program, wrote. */
export function readSuspendData(data: string): SuspendData | undefined {
  const found = FORMAT.exec(data.trim() || "LL1::::");
  if (!found || Number(found[2]) > 100) return undefined;
  const [, attempt, score, passed, tried, packed] = found;
  const codes = (run: string): string[] => run.match(/.{6}/g) ?? [];
  const marks = { score: score ? Number(score) : undefined, passed: codes(passed), tried: codes(tried) };
  return { attempt, marks, packed };
}

/** All that comes before ENTRIES, in at most `limit` characters. Marks that come first are the last to be dropped. */
export function writeHeader(attempt: string, { score, passed, tried }: Marks, limit: number): string {
  const fitting = Math.floor((limit - FRAME_LENGTH) / CODE_LENGTH);
  const kept = [passed.slice(0, fitting), tried.slice(0, Math.max(0, fitting - passed.length))];
  return `LL2-${attempt}:${score ?? ""}:${kept[0].join("")}:${kept[1].join("")}:`;
}

export function entriesJson(entries: [string, Entry][]): string {
  // A label only names a cell on the recovery list, and is not worth its space.
  const stored = entries.map(([key, { record, version }]) => [
    key,
    { ...record, label: undefined, v: version },
  ]);
  return JSON.stringify(Object.fromEntries(stored));
}

function parseEntry(key: string, { v, ...fields }: Record<string, unknown>): Entry | undefined {
  const kind = parseKey(key)?.kind;
  if (kind !== "draft" && kind !== "result") return undefined;
  const [record, version] = [parseRecord(kind, JSON.stringify(fields)), parseVersion(v)];
  const reset = kind === "draft" && version && !Object.keys(fields).length;
  return record || reset ? { record, version } : undefined;
}

/** Undefined if they are damaged. */
export function unpackEntries(packed: string): Map<string, Entry> | undefined {
  const entries = new Map<string, Entry>();
  try {
    const json = packed ? strFromU8(inflateSync(strToU8(atob(packed), true))) : "{}";
    for (const [key, stored] of Object.entries<Record<string, unknown>>(JSON.parse(json))) {
      const entry = parseEntry(key, stored);
      if (entry) entries.set(key, entry);
    }
    return entries;
  } catch {
    return undefined;
  }
}

/**
 * Packs as many as fit in `limit` characters, earlier ones first. One that is too long does not keep out
 * shorter ones after it. Those as long are not tried, since each try compresses everything again.
 */
export function packEntries(
  entries: [string, Entry][],
  limit: number,
): { packed: string; keys: Set<string> } {
  const lengths = new Map(entries.map((each) => [each, entriesJson([each]).length]));
  let taken: [string, Entry][] = [];
  let packed = "";
  let tooLong = Number.POSITIVE_INFINITY;
  function take(offered: [string, Entry][]): void {
    const more = offered.filter((each) => Number(lengths.get(each)) < tooLong);
    if (!more.length) return;
    const longer = btoa(strFromU8(deflateSync(strToU8(entriesJson([...taken, ...more]))), true));
    if (longer.length <= limit) {
      [taken, packed] = [[...taken, ...more], longer];
    } else if (more.length === 1) {
      tooLong = Number(lengths.get(more[0]));
    } else {
      const half = Math.ceil(more.length / 2);
      take(more.slice(0, half));
      take(more.slice(half));
    }
  }
  take(entries);
  return { packed, keys: new Set(taken.map(([key]) => key)) };
}
