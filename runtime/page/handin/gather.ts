// What a learner has done in a lesson: from the store, and in more detail from the page if it is open.

import type { Cell } from "../cell/cell";
import { currentLesson, type LessonEntry } from "../core/site";
import { text } from "../core/text";
import { draftNameOf } from "../storage/saved-work/cells";
import { parseKey, type Result } from "../storage/saved-work/records";
import type { Work } from "../storage/saved-work/store";

export interface Item {
  title: string;
  isExercise: boolean;
  result?: Result;
  prompt?: string;
  /** The code now in the editor. */
  source?: string;
  feedback?: string;
  output?: string;
}

export function itemsOf(lesson: LessonEntry, work: Work): Item[] {
  const drafts = work
    .entries()
    .map(([key]) => parseKey(key))
    .flatMap((place) => (place?.kind === "draft" && place.lesson === lesson.id ? [place.name] : []));
  const isOpen = currentLesson()?.id === lesson.id;
  const cells = isOpen ? [...document.querySelectorAll<Cell>("run-python")] : [];
  const questions = isOpen ? [...document.querySelectorAll<HTMLElement>("pencil-question")] : [];
  const inPageOrder = cells.map(({ spec }) => draftNameOf(spec)).filter((key) => drafts.includes(key));
  return [...new Set([...lesson.exercises, ...inPageOrder, ...drafts])].map((key) => {
    const cell = cells.find(({ spec }) => draftNameOf(spec) === key);
    const question = questions.find(({ id }) => id === key);
    const draft = work.draft(lesson.id, key);
    const untitled = key.startsWith("~") ? (draft?.label ?? text("hand_in.cell")) : key;
    return {
      title: cell?.spec.title ?? question?.dataset.title ?? untitled,
      isExercise: lesson.exercises.includes(key),
      result: work.result(lesson.id, key),
      prompt: question?.dataset.prompt,
      source: cell?.source ?? draft?.source,
      feedback: cell?.querySelector(":scope[data-check=failed]:not([data-check-old]) .ll-verdict")
        ?.textContent,
      output: cell && outputOf(cell),
    };
  });
}

function outputOf(cell: Cell): string {
  const shown = ".ll-text, .ll-value, .ll-traceback, figure.ll-chart";
  const parts = cell.querySelectorAll(`.ll-output[data-origin=live]:not([data-stale]) :is(${shown})`);
  let charts = 0;
  return Array.from(parts, (part) => {
    if (!part.matches("figure")) return part.textContent.replace(/\n$/, "");
    return text("hand_in.chart", { title: cell.charts[charts++]?.chart.title ?? charts });
  }).join("\n");
}
