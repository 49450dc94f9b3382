import type { Entry, Marks } from "./merge";
import type { Outbox } from "./outbox";
import {
  entriesJson,
  packEntries,
  readSuspendData,
  shortId,
  unpackEntries,
  writeHeader,
} from "./suspend-data";

const ELEMENT = "cmi.suspend_data";

/**
 * The learner's work as the LMS keeps it, in suspend_data: what it held at launch, and the way to replace that.
 * It is too small for everything, so it takes all the marks and as many entries as fit.
 */
export class LmsCopy {
  /** False for a text that a later release or another program wrote. That is never written over. */
  readonly readable: boolean;
  /** Tells this attempt from others at the same course. An LMS begins each with no suspend_data. */
  readonly attempt: string;
  readonly marks: Partial<Marks>;
  readonly entries: Map<string, Entry>;

  /** Entries that cannot be unpacked are left as they are, and only the marks change. */
  private readonly damaged: boolean;
  private marksAlone = false;
  /** The last packing, and all that was offered to it. It is used again while that is unchanged. */
  private last: { offered: string; packed: string; keys: Set<string> };

  constructor(
    private readonly outbox: Outbox,
    random: number,
  ) {
    const text = outbox.read(ELEMENT);
    const data = text === undefined ? undefined : readSuspendData(text);
    const entries = unpackEntries(data?.packed ?? "");
    this.readable = data !== undefined;
    this.attempt = data?.attempt ?? shortId(text || String(random));
    this.marks = data?.marks ?? {};
    this.entries = entries ?? new Map();
    this.damaged = !entries;
    const keys = new Set(this.entries.keys());
    this.last = { offered: inKeyOrder([...this.entries]), packed: data?.packed ?? "", keys };
  }

  /** Whether the last `write` had space for this entry. */
  has(key: string): boolean {
    return !this.marksAlone && this.last.keys.has(key);
  }

  /** `entries` are in order of their claim to the space. False if the LMS refuses. */
  write(marks: Marks, entries: [string, Entry][]): boolean {
    if (!this.readable) return true;
    // The outbox may need one character for its placeholder.
    const limit = this.outbox.lms.dialect.suspendLimit - 1;
    const header = writeHeader(this.attempt, marks, limit);
    const fits = () => header.length + this.last.packed.length <= limit;
    const offered = inKeyOrder(entries);
    if (!this.damaged && (offered !== this.last.offered || !fits())) {
      this.last = { offered, ...packEntries(entries, limit - header.length) };
    }
    const whole = fits() && this.outbox.write({ [ELEMENT]: header + this.last.packed });
    // An LMS with less space than the standard promises may still take the marks alone. The first time, they are
    // set even if unchanged, to tell such an LMS from one that refuses everything.
    this.marksAlone = !whole && this.outbox.write({ [ELEMENT]: header }, !this.marksAlone);
    return whole || this.marksAlone;
  }
}

function inKeyOrder(entries: [string, Entry][]): string {
  return entriesJson(entries.toSorted(([one], [other]) => (one < other ? -1 : 1)));
}
