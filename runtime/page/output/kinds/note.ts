import { phrase } from "../../core/text";
import type { Kind } from "../area";
import { noteBlock } from "../blocks";

export const drawNote: Kind<"note"> = (event, area) => [area.place(noteBlock(phrase(event.phrase)))];
