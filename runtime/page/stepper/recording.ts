// A run as runtime/kernel/tracing.py records it.

import type { KernelEvent } from "../../protocol";

/** How many variables are left out, then each name and its value in turn, as indexes into `texts`. */
export type Variables = number[];

export interface Step {
  kind: "line" | "call" | "return" | "yield" | "raise" | "done" | "error" | "stopped" | "cut";
  line?: number;
  /** `line` is in an earlier cell of the group. */
  elsewhere?: boolean;
  /** The line of this cell that is under way. */
  marked?: number | null;
  /** What is returned, handed over or raised. */
  value?: string;
  /** How much output there has been: each character counts as one, as does each other event, and each `replace`. */
  written: number;
  globals: Variables;
  /** How many calls are under way. `calls` holds the innermost few, outermost first. */
  depth: number;
  calls: { name: string; line: number; variables: Variables }[];
}

export interface Recording {
  steps: Step[];
  texts: string[];
}

export interface Variable {
  name: string;
  value: string;
  changed: boolean;
}

export interface Scope {
  /** None for the globals. */
  name?: string;
  variables: Variable[];
  omitted: number;
}

/** The globals, then each call under way, with what has changed since the step before. */
export function scopesAt({ steps, texts }: Recording, index: number): Scope[] {
  const step = steps[index];
  const before: Step | undefined = steps[index - 1];
  const named = ([, ...indexes]: Variables = []) =>
    new Map(indexes.flatMap((name, at) => (at % 2 ? [] : [[texts[name], texts[indexes[at + 1]]] as const])));
  const scope = (now: Variables, then?: Variables, name?: string): Scope => {
    const old = named(then);
    const variables = [...named(now)].map(([name, value]) => ({
      name,
      value,
      changed: old.get(name) !== value,
    }));
    return { name, variables, omitted: now[0] };
  };
  const calls = step.calls.map(({ name, variables }, at) => {
    const level = step.depth - step.calls.length + at;
    const earlier = before?.calls[level - (before.depth - before.calls.length)];
    const isNew = level === step.depth - 1 && (step.kind === "call" || earlier?.name !== name);
    return scope(variables, isNew ? undefined : (earlier?.variables ?? variables), name);
  });
  return [scope(step.globals, before ? before.globals : step.globals), ...calls];
}

export type Printed = KernelEvent;

/** The words of the output as it stood when so much had been `written`. Python counts in code points. */
export function printedUpTo(events: Printed[], written: number): string {
  let blocks: { text: string; id?: string; isOpen?: true }[] = [];
  let left = written;
  for (const event of events.flatMap<Printed>((each) => (each.type === "frame" ? each.events : [each]))) {
    if (left <= 0) break;
    if (event.type === "text") {
      if (!blocks.at(-1)?.isOpen) blocks.push({ text: "", isOpen: true });
      const block = blocks[blocks.length - 1];
      if (event.replace) {
        block.text = [...block.text.split("\n").slice(0, -event.replace), ""].join("\n");
        left--;
      }
      const characters = [...event.text];
      block.text += characters.slice(0, left).join("");
      left -= characters.length;
    } else if (COUNTED.has(event.type)) {
      left--;
      if (event.type === "clear") blocks = [];
      else if (event.type === "slot") blocks.push({ text: wordsOf(event.event), id: event.id });
      else if (event.type !== "update") blocks.push({ text: wordsOf(event) });
      else for (const block of blocks) if (block.id === event.id) block.text = wordsOf(event.event);
    }
  }
  return blocks.reduce((all, { text }) => (all && text && !all.endsWith("\n") ? `${all}\n` : all) + text, "");
}

const COUNTED = new Set(["chart", "clear", "note", "rich", "slot", "update", "value"]);

function wordsOf(event: KernelEvent): string {
  return event.type === "value" || event.type === "rich" ? `${event.text}\n` : "";
}
