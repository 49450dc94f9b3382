// One learner's work in this browser, and its meeting with what the LMS holds.

import {
  bestOf,
  type Draft,
  fingerprint,
  type Kind,
  type Place,
  parseKey,
  parseRecord,
  type Result,
  recordKey,
  spareKey,
} from "../work/records";
import { browserShelf, SteadyShelf } from "../work/shelf";
import type { PackageExercise } from "./spec";

export const keyOf = (kind: Kind, { lesson, id }: PackageExercise) => recordKey({ kind, lesson, name: id });

/** With no id to tell learners apart, only a tab of the page's own is safe: the next learner may reuse an LMS's tab. */
function storageFor(learner: string): Storage {
  if (learner) return localStorage;
  if (window === top) return sessionStorage;
  throw new Error("There is no learner to file work under");
}

export class Locker {
  readonly shelf: SteadyShelf;
  /** What the learner's own files are kept under. */
  readonly owner: string | undefined;
  /** For each draft, the fingerprint of the text that the LMS is known to have had. */
  private readonly shared: SteadyShelf;

  constructor(identifier: string, learner: string) {
    const storage = () => storageFor(learner);
    const prefix = `livelesson-lms/${identifier}/${encodeURIComponent(learner)}`;
    this.owner = learner ? prefix : undefined;
    this.shelf = new SteadyShelf(browserShelf(`${prefix}/work/`, storage));
    this.shared = new SteadyShelf(browserShelf(`${prefix}/shared/`, storage));
  }

  result(exercise: PackageExercise): Result | undefined {
    return parseRecord("result", this.shelf.get(keyOf("result", exercise)));
  }

  receiveResult(lesson: string, name: string, result: Result): void {
    const key = recordKey({ kind: "result", lesson, name });
    this.shelf.put(key, JSON.stringify(bestOf(parseRecord("result", this.shelf.get(key)), result)));
  }

  receive(key: string, record: unknown): void {
    const place = parseKey(key);
    const result = place?.kind === "result" && parseRecord("result", JSON.stringify(record));
    const draft = place?.kind === "draft" && parseRecord("draft", JSON.stringify(record));
    if (result) this.receiveResult(place.lesson, place.name, result);
    if (draft) this.receiveDraft(place, draft);
  }

  /** Where both sides have changed, the later text wins and the other goes to the recovery list. */
  private receiveDraft(place: Place, theirs: Draft): void {
    const key = recordKey(place);
    const known = this.shared.get(key);
    if (fingerprint(theirs.source) === known) return;
    const ours = parseRecord("draft", this.shelf.get(key));
    const [winner, loser] = ours && ours.time > theirs.time ? [ours, theirs] : [theirs, ours];
    this.shelf.put(key, JSON.stringify(winner));
    if (loser && loser.source !== winner.source && fingerprint(loser.source) !== known) {
      this.shelf.put(spareKey(place.lesson, place.name, loser), JSON.stringify(loser));
    }
    this.noteShared(key, theirs);
  }

  noteShared(key: string, draft: Draft): void {
    const print = fingerprint(draft.source);
    if (this.shared.get(key) !== print) this.shared.put(key, print);
  }

  /** Most recently edited first. */
  drafts(): [string, Draft][] {
    return this.shelf
      .keys()
      .flatMap((key): [string, Draft][] => {
        const draft = parseKey(key)?.kind === "draft" && parseRecord("draft", this.shelf.get(key));
        return draft ? [[key, draft]] : [];
      })
      .sort(([, one], [, other]) => other.time - one.time);
  }
}
