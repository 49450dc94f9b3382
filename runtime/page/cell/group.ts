// Which cells run together, and whether what a cell shows still follows from the code above it.

import type { CellSource } from "../../protocol";
import { own } from "../files/own";
import { currentLesson } from "../site";
import { text } from "../text";
import type { Cell } from "./cell";

/** What an output came from: the learner's files, then each cell's source and journal, without the last journal. */
export type Basis = string[];

export type Staleness = "code" | "earlier" | "files";

/** Those that are ready, hidden ones too, in page order. */
export function allCells(): Cell[] {
  return [...document.querySelectorAll<Cell>("run-python")].filter((cell) => cell.spec);
}

export function visibleCells(): Cell[] {
  return allCells().filter((cell) => !cell.spec.hidden);
}

export function groupOf(cell: Cell): Cell[] {
  const { group } = cell.spec;
  return group ? allCells().filter((other) => other.spec.group === group) : [cell];
}

/** The cells that run when this one does, ending with it. */
export function chainTo(cell: Cell): Cell[] {
  const group = groupOf(cell);
  return group.slice(0, group.indexOf(cell) + 1);
}

export function basisOf(chain: Cell[], files: string, sourceOf = (cell: Cell) => cell.source): Basis {
  return [files, ...chain.flatMap((cell) => [sourceOf(cell), cell.last?.chance ?? ""]).slice(0, -1)];
}

/** The author's code reads none of the learner's files, unless one has taken the place of the lesson's. */
function builtBasis(chain: Cell[]): Basis {
  const replaced = own.files.size && own.replacing(currentLesson()?.resources.files).length;
  const files = replaced ? "" : own.edition;
  return [files, ...chain.flatMap((cell) => [cell.spec.source, ""]).slice(0, -1)];
}

/** What has changed since the output of the chain's last cell was made. */
export function staleness(chain: Cell[]): Staleness | undefined {
  const then = chain[chain.length - 1].basis ?? builtBasis(chain);
  const now = basisOf(chain, own.edition);
  if (then.at(-1) !== now.at(-1)) return "code";
  if (then[0] !== now[0]) return "files";
  return now.some((part, index) => part !== then[index]) ? "earlier" : undefined;
}

/** Earlier cells keep their random numbers and answers, and show their output if it would not agree. */
export function sourcesFor(chain: Cell[], afresh: boolean): CellSource[] {
  const visible = visibleCells();
  let diverged = false;
  return chain.map((cell, index) => {
    const { spec, source, last, basis } = cell;
    const asked = afresh || index === chain.length - 1;
    const mayFail = spec.raises !== undefined || spec.check !== undefined;
    const settled =
      last?.source === source && (last.status === "done" || (last.status === "error" && mayFail));
    diverged ||= !settled;
    const guessing = spec.predict && !basis;
    const agrees = basis && !diverged && !staleness(chain.slice(0, index + 1));
    return {
      key: spec.key,
      label:
        spec.title ??
        spec.id ??
        text(spec.hidden ? "cell.set_up" : "cell.numbered", { number: visible.indexOf(cell) + 1 }),
      source,
      shown: !spec.hidden && (asked || !(guessing || agrees)),
      mayFail,
      journal: asked ? undefined : last?.journal,
    };
  });
}
