// Finds the cell of a draft that was made where the author gave no id, on a page that may have changed since.
// A draft goes to a cell only on evidence, and otherwise to the recovery list. For the names, "twins" and
// "context", see site/livelesson/build/cell_names.py.

import type { CellSpec } from "../../core/site";
import { draftNameOf, editableCells } from "./cells";
import { mergeDraft, mergeUndo } from "./drafts";
import { type Draft, fingerprint, type Place, parseKey } from "./records";
import { work } from "./store";

const CODE_ALONE = /^~\w+$/;
const HAS_CODE = /^\s*[^#\s]/m;

/** Paragraphs come and go at the top of a context, as a page's introduction does when a question is put first. */
const agree = (one: string, other = "") => one.endsWith(other) || other.endsWith(one);

/** Gives the name that a draft of the open lesson belongs under. `keys` are those of the records stored with it. */
export function draftMatcher(lesson: string, keys: string[]): (name: string, draft: Draft) => string {
  const byBase = new Map<string, CellSpec[]>();
  for (const { spec } of editableCells()) {
    const base = fingerprint(spec.source);
    byBase.set(base, [...(byBase.get(base) ?? []), spec]);
  }
  // Drafts with no context numbered their twins: NAME, NAME-2, NAME-3.
  const names = keys.map(parseKey).map((place) => (place?.lesson === lesson ? place.name : ""));
  const hadTwins = new Set(names.map((name) => /^(~\w+)-\d+$/.exec(name)?.[1]));

  return (name, { base, context }) => {
    const twins = name.startsWith("~") ? (byBase.get(base) ?? []) : [];
    const holder = twins.find((spec) => draftNameOf(spec) === name);
    if (!twins.length || (holder && !CODE_ALONE.test(name))) return name;
    const [match, rival] = context ? twins.filter((spec) => agree(context, spec.context)) : [];
    if (match?.context && !rival) return draftNameOf(match);
    if (!CODE_ALONE.test(name)) return name;
    // A comment such as "Write your answer here" does not say which question a cell is for.
    const stays =
      context === undefined
        ? !hadTwins.has(name)
        : context === (holder?.context ?? "") || (twins.length === 1 && HAS_CODE.test(twins[0].source));
    // Otherwise it gives up the bare name, which some other question's cell may have one day.
    return holder && stays ? name : context ? `${name}.${context}` : `${name}-1`;
  };
}

/** Files each draft of the open lesson under the name that its cell now has. */
export function matchDrafts(lesson: string): void {
  const keys = work.keys();
  const made = (place?: Place): place is Place => place?.lesson === lesson && place.name.startsWith("~");
  const places = keys.map(parseKey).filter(made);
  if (!places.length) return;
  const match = draftMatcher(lesson, keys);
  // In order of their keys, so a name is vacated before another draft moves to it.
  for (const { kind, name } of places) {
    const draft = (kind === "draft" || kind === "undo") && work.read(kind, lesson, name);
    const matched = draft && match(name, draft);
    if (!draft || !matched || matched === name) continue;
    (kind === "draft" ? mergeDraft : mergeUndo)(lesson, matched, draft);
    work.write(kind, lesson, name);
  }
}
