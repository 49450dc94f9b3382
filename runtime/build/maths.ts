// Typesets pages' formulas with KaTeX, for site/livelesson/build/maths.py.

import { Buffer } from "node:buffer";
import { stdin } from "node:process";
import { json } from "node:stream/consumers";
import katex from "katex";

type Formula = [tex: string, display: boolean];
type Typeset = { html: string; fonts: string[] } | { error: string; position: number };

/** The fonts that every formula gets, in the one stylesheet with KaTeX's rules. */
const USUAL_FONTS = ["Main-Regular", "Math-Italic"];

/** The other fonts, by the classes through which KaTeX's stylesheet asks for them. */
const FONT_CLASSES: Record<string, RegExp> = {
  "AMS-Regular": /amsrm|mathbb|textbb/,
  "Caligraphic-Regular": /mathcal/,
  "Fraktur-Bold": /boldfrak/,
  "Fraktur-Regular": /mathfrak|textfrak/,
  "Main-Bold": /mathbf|textbf/,
  "Main-BoldItalic": /textbf.*textit/,
  "Main-Italic": /mathit\b|textit/,
  "Math-BoldItalic": /boldsymbol/,
  "SansSerif-Bold": /boldsf|textsf.*textbf/,
  "SansSerif-Italic": /itsf|sfit|textsf.*textit/,
  "SansSerif-Regular": /mathsf|textsf/,
  "Script-Regular": /mathscr|textscr/,
  "Size1-Regular": /delimsizing size1|delim-size1|small-op/,
  "Size2-Regular": /delimsizing size2|large-op/,
  "Size3-Regular": /delimsizing size3/,
  "Size4-Regular": /delimsizing size4|delim-size4/,
  "Typewriter-Regular": /mathtt|texttt/,
};

/** A formula with more symbols than this may not fit a phone. */
const WIDE_SYMBOLS = 16;

function typeset([tex, displayMode]: Formula, macros: Record<string, string>): Typeset {
  let html: string;
  try {
    html = katex.renderToString(tex, { displayMode, macros, globalGroup: true, strict: false, maxSize: 50 });
  } catch (error) {
    if (error instanceof RangeError) return { error: "It is nested too deeply", position: 0 };
    if (!(error instanceof katex.ParseError)) throw error;
    return { error: error.rawMessage, position: error.position ?? 0 };
  }
  const classes = [...new Set(html.match(/class="[^"]*"/g))].join("\n");
  const fonts = Object.keys(FONT_CLASSES).filter((font) => FONT_CLASSES[font].test(classes));
  return { html: framed(untranslated(slimmed(html)), displayMode), fonts };
}

/** Drops what no style or screen reader uses: about a quarter of the markup. */
function slimmed(html: string): string {
  return html
    .replace(/<\/?semantics>|<annotation .*?<\/annotation>/gs, "")
    .replace(/<math xmlns="[^"]*"/, "<math")
    .replace(/ class="([^"<>]*)"(?=[^<>]*>)/g, (_, names: string) => {
      const styled = names.replace(/\bm(ord|bin|rel|op|open|close|punct|inner|tight)\b/g, "").trim();
      return styled ? ` class="${styled}"` : "";
    });
}

/** A browser's translation would take the letters of a formula for words. */
function untranslated(html: string): string {
  return html.replace('class="katex"', '$& translate="no"');
}

function framed(html: string, display: boolean): string {
  const symbols = /<math.*<\/math>/s.exec(html)?.[0].replace(/<[^>]*>/g, "") ?? "";
  const wide = symbols.length > WIDE_SYMBOLS;
  // What scrolls must be reachable by keyboard.
  if (display) return `<span class="ll-maths"${wide ? ' tabindex="0"' : ""}>${html}</span>`;
  return wide ? `<span class="ll-long-maths">${html}</span>` : html;
}

/** Fonts go inside the stylesheets, since a folder or a sandboxed frame may not fetch them across origins. */
async function stylesheets(): Promise<Record<string, string>> {
  const name = "katex";
  const rules = await import(`../../node_modules/katex/dist/${name}.min.css`, { with: { type: "text" } });
  const faces: string[] = rules.default.match(/@font-face\{[^}]*\}/g);
  const face = async (font: string) => {
    const file = await import(`../../node_modules/katex/dist/fonts/KaTeX_${font}.woff2`, {
      with: { type: "bytes" },
    });
    const source = `src:url(data:font/woff2;base64,${Buffer.from(file.default).toString("base64")})`;
    return faces.find((rule) => rule.includes(`_${font}.woff2`))?.replace(/src:[^}]*/, source) ?? "";
  };
  const usual = await Promise.all(USUAL_FONTS.map(face));
  const others = await Promise.all(Object.keys(FONT_CLASSES).map(async (font) => [font, await face(font)]));
  return {
    maths: usual.join("") + rules.default.replace(/@font-face\{[^}]*\}/g, ""),
    ...Object.fromEntries(others),
  };
}

const request = (await json(stdin)) as "stylesheets" | Formula[][];
const reply =
  request === "stylesheets"
    ? await stylesheets()
    : request.map((page) => {
        const macros = {};
        return page.map((formula) => typeset(formula, macros));
      });
console.log(JSON.stringify(reply));
