// The page that a learner hands in: one file, with no script, in which all that they wrote is text.

import { element } from "../core/dom";
import { download, fileStem } from "../core/download";
import { type LessonEntry, site } from "../core/site";
import { text } from "../core/text";
import { standingOf } from "../output/sentences";
import type { Work } from "../storage/saved-work/store";
import { type Item, itemsOf } from "./gather";

const STYLE = `
body { max-width: 50em; margin: 2em auto; padding: 0 1em; color: #1d2330; font: 16px/1.5 system-ui, sans-serif }
h1 { margin-bottom: 0; line-height: 1.2 }
h2 { margin: 2em 0 0 }
section { margin-top: 1.2em; border-top: 1px solid #d9dde4 }
h3 { margin: 0.8em 0 0 }
h4 { margin: 0.8em 0 0.2em; color: #596273; font-size: 0.85em; break-after: avoid }
p { margin: 0.3em 0 }
pre { margin: 0; padding: 0.6em 0.8em; border-radius: 6px; background: #f6f7f9; font-size: 0.85em;
  white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4 }
.passed { color: #17723d }
.tried { color: #8a5200 }
`;

/** Returns the name of the file. */
export function handIn(title: string, lessons: LessonEntry[], name: string, work: Work): string {
  const listed = lessons
    .map((lesson) => ({ lesson, items: itemsOf(lesson, work) }))
    .filter(({ items }) => items.length);
  const date = new Date().toLocaleString(undefined, { dateStyle: "long", timeStyle: "short" });
  const heading = [name, title].filter(Boolean).join(" - ");
  const head = element(
    "head",
    {},
    element("meta", { charset: "utf-8" }),
    element("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    element("title", {}, heading),
    element("style", {}, STYLE),
  );
  const main = element(
    "main",
    {},
    element("h1", {}, name || site.name),
    element("p", {}, name ? `${site.name}. ` : "", text("hand_in.made", { date })),
    listed.length > 1 ? score(listed.flatMap(({ items }) => items)) : "",
    ...listed.flatMap(({ lesson, items }) => [
      element("h2", {}, lesson.title),
      score(items),
      ...items.map(section),
    ]),
  );
  const page = element("html", { lang: document.documentElement.lang }, head, element("body", {}, main));
  const file = `${fileStem(heading) || "work"}.html`;
  download(file, `<!doctype html>\n${page.outerHTML}\n`, "text/html");
  return file;
}

function score(items: Item[]): HTMLElement | string {
  const exercises = items.filter(({ isExercise }) => isExercise);
  const count = { passed: exercises.filter(({ result }) => result?.passed).length, total: exercises.length };
  return exercises.length ? element("p", {}, element("strong", {}, text("progress.lesson", count))) : "";
}

function section({ title, isExercise, result, prompt, source, feedback, output }: Item): HTMLElement {
  const standing = standingOf(result);
  const status = element("strong", { class: standing }, text(`progress.${standing}`));
  const attempts = result ? ` · ${text("hand_in.attempts", { count: result.attempts })}` : "";
  const block = (label: string, content?: string) =>
    content ? [element("h4", {}, text(`hand_in.${label}`)), element("pre", {}, content)] : [];
  const checked = result?.answer;
  return element(
    "section",
    {},
    element("h3", {}, title),
    element("p", {}, ...(isExercise ? [status, attempts] : [text("hand_in.no_exercise")])),
    prompt ? element("p", {}, prompt) : "",
    ...block(result?.passed ? "passing" : "last", checked),
    ...block(checked === undefined ? "code" : "changed_code", source === checked ? "" : source),
    ...block("feedback", feedback),
    ...block("output", output),
  );
}
