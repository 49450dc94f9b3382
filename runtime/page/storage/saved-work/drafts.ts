// Every way in which a cell's draft is replaced. Each keeps the text that gives way, for Undo or for the
// recovery list, and writes that copy first. Only the learner's own typing overwrites text.

import { type Draft, parseRecord } from "./records";
import { work } from "./store";

/** `seen` is the text that the learner had before them. Anything else came from elsewhere, and is kept. */
export function saveDraft(lesson: string, name: string, draft: Draft | undefined, seen?: string): void {
  work.batch(() => {
    keepUnseen(lesson, name, [seen, draft?.source]);
    retireUndo(lesson, name, draft?.source);
    work.write("draft", lesson, name, draft);
  });
}

export function resetDraft(lesson: string, name: string, draft: Draft): void {
  keepUnseen(lesson, name, [draft.source]);
  retireUndo(lesson, name, draft.source);
  work.write("undo", lesson, name, draft);
  work.write("draft", lesson, name);
}

export function undoReset(lesson: string, name: string): void {
  const removed = work.read("undo", lesson, name);
  if (!removed) return;
  keepUnseen(lesson, name, [removed.source]);
  work.write("draft", lesson, name, removed);
  work.write("undo", lesson, name);
}

/** Puts text from the recovery list, where it has `key`, in a cell. Returns true if the cell's own text gave way. */
export function restoreDraft(lesson: string, name: string, draft: Draft, key: string): boolean {
  const present = work.draft(lesson, name);
  const givesWay = present !== undefined && present.source !== draft.source && !present.controlsOnly;
  if (givesWay) work.keepForRecovery(lesson, name, { ...present, deliberate: true });
  saveDraft(lesson, name, draft, present?.source);
  // Another tab may have written other text there since the list was drawn.
  if (parseRecord("draft", work.stored(key))?.source === draft.source) work.discard(key);
  return givesWay;
}

/** Of two drafts for one cell, typed code beats slider positions, and then the later one wins. */
export function mergeDraft(lesson: string, name: string, offered: Draft): "placed" | "replaced" | "kept" {
  const present = work.draft(lesson, name);
  if (present?.source === offered.source) return "placed";
  const wins =
    !present ||
    (present.controlsOnly === offered.controlsOnly ? offered.time > present.time : present.controlsOnly);
  if (wins && present) work.keepForRecovery(lesson, name, present);
  // Where storage has no space to keep both, the text that is already here keeps its place.
  if (!wins || (present && work.trouble === "full")) {
    work.keepForRecovery(lesson, name, offered);
    return "kept";
  }
  work.write("draft", lesson, name, offered);
  return present && !present.controlsOnly ? "replaced" : "placed";
}

export function mergeUndo(lesson: string, name: string, offered: Draft): void {
  const present = work.draft(lesson, name) ?? work.read("undo", lesson, name);
  if (!present) work.write("undo", lesson, name, offered);
  else if (present.source !== offered.source)
    work.keepForRecovery(lesson, name, { ...offered, deliberate: true });
}

function keepUnseen(lesson: string, name: string, seen: (string | undefined)[]): void {
  const stored = work.draft(lesson, name);
  if (stored && !seen.includes(stored.source)) work.keepForRecovery(lesson, name, stored);
}

/** Undo is on offer only until the cell next changes, to `source`. */
function retireUndo(lesson: string, name: string, source: string | undefined): void {
  const removed = work.read("undo", lesson, name);
  if (!removed) return;
  if (removed.source !== source) work.keepForRecovery(lesson, name, { ...removed, deliberate: true });
  work.write("undo", lesson, name);
}
