import { element } from "../../core/dom";
import { loadPart } from "../../core/parts";
import { text } from "../../core/text";
import { python } from "../../python/python";
import type { Frame } from "../../turtle/frame";
import type { Area, Kind } from "../area";
import { noteBlock } from "../blocks";

const boxes = new WeakMap<Area, [box: HTMLElement, part: Promise<typeof import("../../turtle/part")>]>();

/** A cell has one drawing. Its first event places it, and the others change it. */
export const drawTurtle: Kind<"turtle"> = ({ first, size: [width, height], frame }, area) => {
  if (first)
    boxes.set(area, [
      area.place(element("div", { class: "ll-turtle", "data-lasting": true })),
      loadPart("turtle"),
    ]);
  const [box, part] = boxes.get(area) ?? [];
  if (!box || !part) return [];
  box.style.cssText = `--ll-width:${width};--ll-ratio:${width / height}`;
  const drawn = part.then(
    ({ drawFrame }) => drawFrame(box, frame as Frame, python),
    () => box.replaceChildren(noteBlock(text("output.undrawn"))),
  );
  if (first) area.unfinished.add(drawn);
  void drawn.then(() => area.unfinished.delete(drawn));
  return [];
};
