// Saved text that no cell will show, for the learner to copy or delete.

import { visibleCells } from "../cell/group";
import { button, buttonRow, element, singleClick } from "../dom";
import { copyButton } from "../lesson/clipboard";
import { currentLesson, site } from "../site";
import { text } from "../text";
import { type Draft, parseKey, parseRecord } from "./records";
import { work } from "./store";

/** Each is a key and its stored value. A lesson that still exists lists its own. */
export function lostRecords(): [string, string][] {
  const here = currentLesson()?.id;
  const lessons = new Set(site.lessons.map(({ id }) => id));
  const cells = new Set(visibleCells().map(({ spec }) => spec.key));
  return work.entries().filter(([key, value]) => {
    const place = parseKey(key);
    if (!place || !parseRecord(place.kind, value)) return true;
    if (place.kind === "result" || place.kind === "undo") return false;
    if (place.lesson !== here) return !lessons.has(place.lesson);
    return place.kind === "spare" || !cells.has(place.name);
  });
}

export function recoveryList(): HTMLElement {
  const items = lostRecords().map(([key, value]) => item(key, value));
  return element(
    "section",
    { class: "ll-recovery", hidden: !items.length },
    element("h3", {}, text("work.recovery")),
    element("p", {}, text("work.recovery_help")),
    element("ul", {}, ...items),
  );
}

function item(key: string, value: string): HTMLElement {
  const place = parseKey(key);
  const draft = place && (parseRecord(place.kind, value) as Draft | undefined);
  const source = draft?.source ?? value;
  const heading =
    place && draft
      ? text(place.kind === "spare" ? "work.replaced" : "work.cell_gone", {
          lesson: site.lessons.find(({ id }) => id === place.lesson)?.title ?? place.lesson,
          date: new Date(draft.time * 1000).toLocaleString(undefined, {
            dateStyle: "medium",
            timeStyle: "short",
          }),
        })
      : text("work.unreadable");
  let sure = false;
  const remove = button(
    text("work.delete"),
    singleClick(() => {
      if (sure) {
        work.discard(key);
        made.closest("dialog")?.querySelector("button")?.focus();
        made.remove();
      }
      sure = true;
      remove.textContent = text("work.delete_sure");
    }),
  );
  const made = element(
    "li",
    {},
    element("p", {}, heading),
    element("pre", { tabindex: 0, role: "group", "aria-label": heading }, source),
    buttonRow(
      copyButton(() => source),
      remove,
    ),
  );
  return made;
}
