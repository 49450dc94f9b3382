// A value that was displayed with an id, and the changes to it.

import type { Kind } from "../area";

export const drawSlot: Kind<"slot"> = ({ id, event }, area) => marked(area.draw(event), id);

export const drawUpdate: Kind<"update"> = ({ id, event }, area) =>
  [...area.box.querySelectorAll<HTMLElement>(":scope > [data-slot]")]
    .filter((old) => old.dataset.slot === id)
    .flatMap((old) => marked(area.redraw(old, event), id));

function marked(blocks: Element[], id: string): Element[] {
  for (const block of blocks) block.setAttribute("data-slot", id);
  return blocks;
}
