// The kinds of output event. site/livelesson/html/output_kinds/ has those of saved results as HTML.

import type { OutputEvent } from "../../../protocol";
import type { Kind } from "../area";
import { drawChart } from "./chart";
import { drawClear } from "./clear";
import { drawError } from "./error";
import { drawFile } from "./file";
import { drawFrame } from "./frame";
import { drawNote } from "./note";
import { drawRich } from "./rich";
import { drawSlot, drawUpdate } from "./slot";
import { drawTail } from "./tail";
import { drawText } from "./text";
import { drawTurtle } from "./turtle";
import { drawValue } from "./value";

type Type = OutputEvent["type"];

const KINDS: { [Each in Type]: Kind<Each> } = {
  chart: drawChart,
  clear: drawClear,
  error: drawError,
  file: drawFile,
  frame: drawFrame,
  note: drawNote,
  rich: drawRich,
  slot: drawSlot,
  tail: drawTail,
  text: drawText,
  update: drawUpdate,
  turtle: drawTurtle,
  value: drawValue,
};

/** Changes to something like a window of its own. Their blocks have `data-lasting`, and a clear leaves both. */
export const LASTING = new Set<string>(["turtle"]);

export function kindOf({ type }: OutputEvent): Kind<Type> {
  if (!(type in KINDS)) throw new Error(`"${type}" is not a kind of output.`);
  return KINDS[type] as Kind<Type>;
}
