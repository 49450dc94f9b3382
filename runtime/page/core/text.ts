import type { Phrase } from "../../protocol";
import { site } from "./site";

/** A `{placeholder}` with no value stays as it is written. */
export function fill(words: string, values: Phrase["values"] = {}): string {
  return words.replace(/\{(\w+)\}/g, (written, name) => String(values[name] ?? written));
}

/** An entry of the interface text table, with its `{placeholders}` filled. */
export function text(key: string, values?: Phrase["values"]): string {
  return fill(site.text[key] ?? key, values);
}

export function phrase({ key, values }: Phrase): string {
  return text(key, values);
}
