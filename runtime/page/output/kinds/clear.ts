import type { Kind } from "../area";

export const drawClear: Kind<"clear"> = (_, area) => {
  const blocks = [...area.box.querySelectorAll<HTMLElement>(":scope > :not([data-lasting])")];
  area.spareRich = blocks.filter((block) => block.matches(".ll-rich"));
  area.clear(blocks);
  return [];
};
