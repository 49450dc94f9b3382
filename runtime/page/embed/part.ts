// The dialog that gives a teacher the HTML to embed this lesson, or one cell of it.

import { copyButton } from "../core/clipboard";
import { openDialog } from "../core/dialog";
import { buttonRow, element } from "../core/dom";
import { currentLesson } from "../core/site";
import { text } from "../core/text";
import { frameHeight } from "./height";
import { embeddable } from "./view";

/** Its own origin keeps saved work; popups are for links. The frame still cannot navigate the page around it. */
const SANDBOX =
  "allow-scripts allow-same-origin allow-downloads allow-forms allow-modals allow-popups allow-popups-to-escape-sandbox";
const LESSON_HEIGHT = 720;

function snippet(id: string, title: string, height: number): string {
  const src = new URL(id ? `?embed=${encodeURIComponent(id)}` : "?embed", location.href).href;
  const size = { width: "100%", height, style: "border: 0" };
  return element("iframe", { src, title, ...size, allow: "clipboard-write", sandbox: SANDBOX }).outerHTML;
}

function label(id: string, shown: HTMLElement): string {
  const spec = JSON.parse(shown.dataset.cell ?? "{}");
  return spec.title ?? spec.id ?? spec.source?.trim().split("\n")[0].slice(0, 60) ?? id;
}

export function offerSnippet(): void {
  const choices = embeddable();
  const list = element("select", {}, element("option", { value: "" }, text("embed.whole")));
  for (const [id, shown] of choices) list.append(element("option", { value: id }, label(id, shown)));
  const code = element("textarea", { readonly: true, rows: 7, spellcheck: "false" });

  function update(): void {
    const shown = choices.get(list.value);
    code.value = shown
      ? snippet(list.value, label(list.value, shown), frameHeight(shown))
      : snippet("", currentLesson()?.title ?? document.title, LESSON_HEIGHT);
  }

  list.addEventListener("change", update);
  update();
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  openDialog(
    text("embed.title"),
    element("label", { class: "ll-embed-choice" }, text("embed.what"), list),
    element("label", {}, text("embed.code"), code),
    ...(local ? [element("p", { class: "ll-notice" }, text("embed.local"))] : []),
    buttonRow(copyButton(() => code.value)),
  );
}
