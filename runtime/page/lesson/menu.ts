import { element, quietButton } from "../core/dom";
import type { LessonSpec } from "../core/site";
import { text } from "../core/text";

/** Gives nothing for a lesson that it does not apply to. `signal` is aborted when the lesson leaves the page. */
export type Maker = (lesson: LessonSpec, signal: AbortSignal) => HTMLElement | undefined;

const entries: Maker[] = [];

/** Adds a button or a link to every lesson's menu. It is made anew each time the menu opens. */
export function addMenuEntry(make: Maker): void {
  entries.push(make);
}

export function lessonMenu(lesson: LessonSpec, signal: AbortSignal, first: Maker[]): HTMLElement {
  const list = element("div", { class: "ll-menu-list", hidden: true });
  const opener = quietButton(text("lesson.menu"), () => show(Boolean(list.hidden)), {
    "data-icon": "menu",
    "aria-expanded": "false",
  });
  const menu = element("div", { class: "ll-menu" }, opener, list);

  function show(open: boolean): void {
    if (open) list.replaceChildren(...[...first, ...entries].flatMap((make) => make(lesson, signal) ?? []));
    else if (list.contains(document.activeElement)) opener.focus();
    list.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
  }

  // Captured, so that a dialog which an entry opens returns the focus to the menu's button.
  list.addEventListener(
    "click",
    ({ target }) => (target as Element).closest("button, a") && show(false),
    true,
  );
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
  for (const leaving of ["pointerdown", "focusin"]) {
    addEventListener(leaving, ({ target }) => list.hidden || menu.contains(target as Node) || show(false), {
      signal,
    });
  }
  return menu;
}
