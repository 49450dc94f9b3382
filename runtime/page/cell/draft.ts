import { announce } from "../core/announce";
import { button, singleClick } from "../core/dom";
import type { Notices } from "../core/notices";
import { text } from "../core/text";
import { openRecoveryList, tellIfUnsaved } from "../saved-work/dialog";
import { type CellElement, draftNameOf, labelOf, newDraft } from "../storage/saved-work/cells";
import { resetDraft, saveDraft, undoReset } from "../storage/saved-work/drafts";
import { type Draft, fingerprint } from "../storage/saved-work/records";
import type { Recoverable } from "../storage/saved-work/recoverable";
import { work } from "../storage/saved-work/store";

/**
 * Keeps a cell's editor in step with its draft, which is the learner's saved edit of that cell. Either may
 * change first: the editor by typing or a control, and the draft by Reset, an import, Restore or another tab.
 */
export class DraftKeeper {
  /** Shown from Reset until the next edit, also after a reload. */
  private readonly undoButton = headerButton(text("work.undo"), text("work.undo_help"), () => this.undo());
  /** Otherwise shown while the recovery list has code from this cell. A notice would move a slider in mid-drag. */
  private readonly recoverButton = headerButton(text("work.recover"), text("work.recover_help"), () =>
    openRecoveryList(this.cell),
  );
  readonly buttons = [this.undoButton, this.recoverButton];
  /** The stored draft as this tab last saw it. */
  private known?: Draft;
  /** The last change that came from outside the cell. Ctrl+Z takes it back, and must not lose what it brought. */
  private arrival?: { before: string; after: string };
  private label?: string;
  private hasEarlierCode = false;
  private readonly name: string;
  private readonly base: string;

  constructor(
    private readonly lesson: string,
    private readonly cell: CellElement,
    private readonly notices: Notices,
    private readonly show: (source: string) => void,
  ) {
    this.name = draftNameOf(cell.spec);
    this.base = fingerprint(cell.spec.source);
  }

  /** Shows the stored draft, and each later one from another tab or an import. */
  follow(signal: AbortSignal): void {
    this.load();
    this.arrival = undefined;
    const unwatch = work.watch(({ place }) => {
      if (place?.lesson === this.lesson && place.name === this.name) this.load();
      if (!work.trouble) this.notices.clear("unsaved");
    });
    signal.addEventListener("abort", unwatch);
    // A page kept for the Back button hears of no changes meanwhile.
    addEventListener("pageshow", () => this.load(), { signal });
  }

  /** `typed` is false for a change made by a control. */
  edited(source: string, typed: boolean): void {
    const { cell, known, arrival } = this;
    this.label ??= labelOf(cell);
    const draft = newDraft(cell.spec, this.label, source);
    // A draft stays tied to the text that it was made from until the learner has chosen between the two.
    if (known && known.source !== cell.spec.source) draft.base = known.base;
    if (!typed && (!known || known.controlsOnly)) draft.controlsOnly = true;
    const takesBack = source === arrival?.before && known?.source === arrival.after;
    // Known first, so that the store's echo is not taken for another tab's change.
    this.known = source === cell.spec.source ? undefined : draft;
    saveDraft(this.lesson, this.name, this.known, takesBack ? undefined : known?.source);
    tellIfUnsaved(this.notices);
  }

  reset(): void {
    if (!this.known) return;
    resetDraft(this.lesson, this.name, this.known);
    announce(text("work.was_reset"));
  }

  /** Points to the recovery list if it has this cell's code, or `strays`: the bases of drafts with no cell. */
  offerRecovery(listed: Recoverable[], strays: Set<string>): void {
    this.hasEarlierCode = listed.some(
      ({ saved }) => saved?.lesson === this.lesson && saved.name === this.name,
    );
    this.showButtons();
    if (strays.has(this.base) && (!this.known || this.known.controlsOnly))
      this.notices.show("stray", text("work.may_belong"), [
        text("work.look"),
        () => openRecoveryList(this.cell),
      ]);
    else this.notices.clear("stray");
  }

  private load(): void {
    const { lesson, name, notices } = this;
    const original = this.cell.spec.source;
    const draft = work.draft(lesson, name);
    const changed = draft?.source !== this.known?.source;
    if (changed && draft) this.arrival = { before: this.known?.source ?? original, after: draft.source };
    this.known = draft;
    if (changed) this.show(draft?.source ?? original);

    if (draft && draft.base !== this.base && draft.source !== original) {
      const { base } = this;
      const keep = () => saveDraft(lesson, name, this.known && { ...this.known, base }, this.known?.source);
      notices.show(
        "republished",
        text("work.republished"),
        [text("work.keep_mine"), keep],
        [text("work.take_new"), () => this.reset()],
      );
    } else {
      notices.clear("republished");
    }
    this.showButtons();
  }

  private showButtons(): void {
    this.undoButton.hidden = this.known !== undefined || !work.read("undo", this.lesson, this.name);
    this.recoverButton.hidden = !this.undoButton.hidden || !this.hasEarlierCode;
  }

  private undo(): void {
    (this.recoverButton.nextElementSibling as HTMLElement).focus();
    undoReset(this.lesson, this.name);
    this.arrival = undefined;
  }
}

function headerButton(label: string, title: string, press: () => void): HTMLButtonElement {
  return button(label, singleClick(press), { class: "ll-button ll-quiet ll-undo", title, hidden: true });
}
