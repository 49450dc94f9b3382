// Every kind of output but printed text and charts.

import type { OutputEvent, Room } from "../../protocol";
import { element } from "../dom";
import { fileLink } from "../files/written";
import { loadPart } from "../parts";
import { phrase, text } from "../text";
import { withoutTerminalCodes } from "./transcript";

type Event<Type> = Extract<OutputEvent, { type: Type }>;

export function block(event: Event<"value" | "rich" | "file" | "note" | "error">): HTMLElement {
  switch (event.type) {
    case "value":
      return value(event.text);
    case "rich":
      return element("div", { class: "ll-rich", style: roomStyle(event.room) }, value(event.text));
    case "file":
      return fileLink(event);
    case "note":
      return note(phrase(event.phrase));
    case "error":
      return error(event);
  }
}

export function note(message: string): HTMLElement {
  return element("p", { class: "ll-note" }, message);
}

export async function enrich(box: HTMLElement, event: Event<"rich">): Promise<void> {
  try {
    const { drawRich } = await loadPart<typeof import("../rich/part")>("rich");
    box.replaceChildren(drawRich(event));
  } catch {
    box.removeAttribute("style");
    box.replaceChildren(value(event.text), note(text("output.undrawn")));
  }
}

function roomStyle(room: Room = {}): string {
  return Object.entries(room)
    .map(([name, size]) => `--ll-${name}:${size}`)
    .join(";");
}

function value(shown: string): HTMLElement {
  return element("pre", { class: "ll-value" }, withoutTerminalCodes(shown));
}

function error({ name, message, traceback, place, explanation }: Event<"error">): HTMLElement {
  const box = element("div", { class: "ll-error", "data-name": name, "data-line": place?.line });
  const report = withoutTerminalCodes(traceback || message);
  if (report) box.append(element("pre", { class: "ll-traceback" }, report));
  if (explanation) box.append(element("p", { class: "ll-explanation" }, phrase(explanation)));
  return box;
}
