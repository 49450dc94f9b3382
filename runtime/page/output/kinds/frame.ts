import type { Kind } from "../area";

export const drawFrame: Kind<"frame"> = ({ events }, area) => events.flatMap(area.draw);
