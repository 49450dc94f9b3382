import type { Kind } from "../area";
import { valueBlock } from "../blocks";

export const drawValue: Kind<"value"> = ({ text }, area) => [area.place(valueBlock(text))];
