// Version 1 of the browser's copy gave records no versions. Its store named "shared" held, for each draft, the
// fingerprint of the text that the LMS last had, and so tells which edits and Resets came after that text.

import { fingerprint, parseKey, parseRecord, recordKey } from "../storage/saved-work/records";
import type { LocalCopy, Store } from "./local-copy";
import { draftOf, type Entry, timeOf } from "./merge";

/** Gives those edits and Resets a version that outranks the text they replaced. `held` is the LMS's copy. */
export function migrateVersion1(local: LocalCopy, shared: Store, held: Map<string, Entry>): void {
  for (const key of shared.keys()) {
    const [place, ours, theirs] = [parseKey(key), local.entry(key), held.get(key)];
    const wasShared = (entry?: Entry) => {
      const draft = draftOf(entry);
      return draft !== undefined && fingerprint(draft.source) === shared.get(key);
    };
    // What Reset removed. Without it, a draft may be missing only because storage was full.
    const removed = place && parseRecord("undo", local.records.get(recordKey({ ...place, kind: "undo" })));
    if (ours ? !ours.version && !wasShared(ours) : removed) {
      const time = Math.max(timeOf(ours ?? { record: removed }), wasShared(theirs) ? timeOf(theirs) : 0);
      local.merge(key, { record: ours?.record, version: [[local.id, time + 1]] });
    }
    shared.put(key, null);
  }
}
