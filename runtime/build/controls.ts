// Counts the controls of an author's cells, and finds what is wrong with them, for site/livelesson/runtime/controls.py.

import { stdin } from "node:process";
import { json } from "node:stream/consumers";
import { drawsAll } from "../page/chart/draggable";
import { type Annotation, annotations, type Fault, fault } from "../page/controls/annotations";
import { coordinates } from "../page/controls/values";
import type { CellSpec } from "../page/core/site";

type Cell = Pick<CellSpec, "source" | "built">;

/** Beyond malformed comments, an author is held to things that a learner may try out. */
function faultOf(annotation: Annotation, { built }: Cell): Fault | undefined {
  if (annotation.kind === "fault") return annotation;
  const { line, name } = annotation;
  if (annotation.kind === "drag") {
    const finished = built?.length && !built.some(({ type }) => type === "error");
    const drawn = built?.some(
      (event) => event.type === "chart" && drawsAll(event.chart.series, coordinates(annotation)),
    );
    return finished && !drawn ? fault(line, "drag_unplotted", { name }) : undefined;
  }
  const { value, text, identity } = annotation.literal;
  if (annotation.kind === "choice") {
    const offered = annotation.choices.some((choice) => choice.identity === identity);
    return offered ? undefined : fault(line, "not_a_choice", { name, value: text });
  }
  const { low, high } = annotation;
  return low <= value && value <= high ? undefined : fault(line, "outside", { name, value: text, low, high });
}

const cells = (await json(stdin)) as Cell[];
const reports = cells.map((cell) => {
  const found = annotations(cell.source);
  return { rows: found.length, faults: found.flatMap((each) => faultOf(each, cell) ?? []) };
});
console.log(JSON.stringify(reports));
