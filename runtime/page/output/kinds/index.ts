// The kinds of output event. site/livelesson/html/output_kinds/ has each as HTML for before this script arrives.

import type { OutputEvent } from "../../../protocol";
import type { Kind } from "../area";
import { drawChart } from "./chart";
import { drawError } from "./error";
import { drawFile } from "./file";
import { drawNote } from "./note";
import { drawRich } from "./rich";
import { drawTail } from "./tail";
import { drawText } from "./text";
import { drawValue } from "./value";

type Type = OutputEvent["type"];

const KINDS: { [Each in Type]: Kind<Each> } = {
  chart: drawChart,
  error: drawError,
  file: drawFile,
  note: drawNote,
  rich: drawRich,
  tail: drawTail,
  text: drawText,
  value: drawValue,
};

export function kindOf({ type }: OutputEvent): Kind<Type> {
  if (!(type in KINDS)) throw new Error(`"${type}" is not a kind of output.`);
  return KINDS[type] as Kind<Type>;
}
