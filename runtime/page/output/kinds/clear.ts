import type { Kind } from "../area";

export const drawClear: Kind<"clear"> = (_, area) => {
  area.clear(":not([data-lasting])");
  return [];
};
