import { element } from "../../core/dom";
import { loadPart } from "../../core/parts";
import { text } from "../../core/text";
import type { EventOf, Kind } from "../area";
import { noteBlock, valueBlock } from "../blocks";

/** The value's repr stands in until the part that draws tables and pictures has come. */
export const drawRich: Kind<"rich"> = (event, area) => {
  const room = Object.entries(event.room ?? {}).map(([name, size]) => `--ll-${name}:${size}`);
  const box = element("div", { class: "ll-rich", style: room.join(";") }, valueBlock(event.text));
  area.unfinished.push(enrich(box, event));
  return [area.place(box)];
};

async function enrich(box: HTMLElement, event: EventOf<"rich">): Promise<void> {
  try {
    const part = await loadPart<typeof import("../../rich/part")>("rich");
    box.replaceChildren(part.drawRich(event));
  } catch {
    box.removeAttribute("style");
    box.replaceChildren(valueBlock(event.text), noteBlock(text("output.undrawn")));
  }
}
