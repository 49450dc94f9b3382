// Turns a value's Markdown into HTML, which is yet to be cleaned.

import { Marked, type TokenizerAndRendererExtension } from "marked";
import { element } from "../core/dom";

/** As in Pandoc, `$` opens before and closes after a character that is no space, so that prices stay text. */
const FORMULA =
  /^(?:\$\$[\s\S]+?\$\$|\$(?!\s)(?:\\.|[^\\$])+?(?<!\s)\$(?!\d)|\\begin\{([a-z]+\*?)\}[\s\S]+?\\end\{\1\})/;
const FORMULA_ALONE = /^(?:\$\$(?:(?!\$\$)[\s\S])+\$\$|\\begin\{([a-z]+\*?)\}[\s\S]+?\\end\{\1\}) *(?:\n+|$)/;

/** Keeps Markdown's marks, such as `_` and `\\`, from acting inside a formula. */
function formulas(level: "block" | "inline", pattern: RegExp): TokenizerAndRendererExtension {
  const name = `${level}Formula`;
  return {
    name,
    level,
    start: (source) => (level === "inline" ? source.match(/\$|\\begin/)?.index : undefined),
    tokenizer(source) {
      const raw = pattern.exec(source)?.[0];
      return raw ? { type: name, raw } : undefined;
    },
    renderer: ({ raw }) => element(level === "block" ? "p" : "span", { class: "ll-tex" }, raw).outerHTML,
  };
}

const marked = new Marked({ extensions: [formulas("block", FORMULA_ALONE), formulas("inline", FORMULA)] });

export function toHtml(markdown: string): string {
  return marked.parse(markdown, { async: false });
}
