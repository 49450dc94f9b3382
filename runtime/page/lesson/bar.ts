// The <live-lesson> element: what concerns a lesson as a whole.

import type { Cell } from "../cell/cell";
import { allCells, visibleCells } from "../cell/group";
import { button, element, quietButton, singleClick } from "../dom";
import { tellOfFiles } from "../files/start";
import { announce } from "../output/announce";
import { python } from "../python/python";
import { currentLesson, type LessonSpec } from "../site";
import { text } from "../text";
import { openSavedWork, tellIfUnsaved } from "../work/dialog";
import { lostRecords } from "../work/recovery";
import { work } from "../work/store";
import { lessonMenu, type Maker } from "./menu";
import { Notices } from "./notices";

const items: Maker[] = [];

/** Adds something small, such as progress, to the start of every lesson's bar. Call it from a `start()`. */
export function addBarItem(make: Maker): void {
  items.push(make);
}

export class LessonBar extends HTMLElement {
  private life?: AbortController;
  private readonly notices = new Notices(() => this.querySelector(".ll-menu button"));
  private runningAll?: Cell[];

  connectedCallback(): void {
    // By then the page's cells are ready, and others have added their items.
    queueMicrotask(() => {
      const lesson = currentLesson();
      if (lesson && this.isConnected && !this.life) this.build(lesson);
    });
  }

  disconnectedCallback(): void {
    this.life?.abort();
    this.life = undefined;
  }

  private build(lesson: LessonSpec): void {
    this.life = new AbortController();
    const { signal } = this.life;
    const cells = visibleCells();
    const runAll = quietButton(
      text("lesson.run_all"),
      singleClick(() => this.runAll(cells, runAll)),
      { "data-icon": "run", hidden: cells.length < 2 },
    );
    const menu = lessonMenu(lesson, signal, [
      () => button(text("work.open"), openSavedWork),
      () => (cells.length ? button(text("lesson.restart"), () => this.restart()) : undefined),
      ({ downloads }) => downloads && downloadLink(downloads.python, text("lesson.download_python")),
      ({ downloads }) => downloads && downloadLink(downloads.notebook, text("lesson.download_notebook")),
    ]);
    const added = element(
      "div",
      { class: "ll-bar-items" },
      ...items.flatMap((make) => make(lesson, signal) ?? []),
    );
    this.replaceChildren(element("div", { class: "ll-bar" }, added, runAll, menu), this.notices.box);

    if (cells.length) tellOfFiles(this.notices, lesson, signal);
    this.tellOfLostDrafts();
    tellIfUnsaved(this.notices);
    const keys = new Set(cells.map((cell) => cell.spec.key));
    let recount: ReturnType<typeof setTimeout> | undefined;
    const unwatch = work.watch(({ place }) => {
      const typed = place?.kind === "draft" && place.lesson === lesson.id && keys.has(place.name);
      // A cell reports on its own draft, where the learner is looking.
      if (!typed || !work.trouble) tellIfUnsaved(this.notices);
      // Once for a whole import.
      clearTimeout(recount);
      recount = setTimeout(() => this.tellOfLostDrafts(), typed ? 1000 : 0);
    });
    signal.addEventListener("abort", unwatch);
  }

  private tellOfLostDrafts(): void {
    const count = lostRecords().length;
    if (count)
      this.notices.show("lost", text("work.lost", { count }), [text("work.show_lost"), openSavedWork]);
    else this.notices.clear("lost");
  }

  private async runAll(cells: Cell[], pressed: HTMLElement): Promise<void> {
    if (this.runningAll) {
      // From the last, so that none starts as the one before it ends.
      for (const cell of this.runningAll.toReversed()) cell.stop();
      return;
    }
    // A group runs once, by way of its last cell, at the place of its first.
    this.runningAll = [...new Map(cells.map((cell) => [cell.spec.group ?? cell, cell])).values()];
    pressed.textContent = text("lesson.stop_all");
    pressed.dataset.icon = "stop";
    await Promise.all(this.runningAll.map((cell) => cell.run({ wholeGroup: true })));
    this.runningAll = undefined;
    pressed.textContent = text("lesson.run_all");
    pressed.dataset.icon = "run";
    const count = (state: string) => cells.filter((cell) => cell.dataset.state === state).length;
    announce(text("lesson.ran_all", { done: count("done"), failed: count("error"), count: cells.length }));
  }

  private restart(): void {
    python.restart();
    for (const cell of allCells()) if (cell.spec.hidden) cell.last = undefined;
    this.notices.show("restart", text("lesson.restarted"), [
      text("lesson.close"),
      () => this.notices.clear("restart"),
    ]);
  }
}

function downloadLink(href: string, label: string): HTMLElement {
  // With a target, instant navigation leaves the link to the browser.
  return element("a", { class: "ll-button", href, download: true, target: "_blank" }, label);
}
