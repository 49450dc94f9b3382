// Typesets the formulas in a value with KaTeX. Those in a lesson's prose are typeset by the build.

import renderMathInElement from "katex/contrib/auto-render";
import { element } from "../core/dom";

const ENVIRONMENTS = "equation align alignat gather aligned cases array matrix pmatrix bmatrix vmatrix".split(
  " ",
);
const FONT_FACE = /@font-face\{[^}]*\}/g;
const OPTIONS = {
  delimiters: [
    { left: "$$", right: "$$", display: true },
    { left: "$", right: "$", display: false },
    { left: "\\[", right: "\\]", display: true },
    { left: "\\(", right: "\\)", display: false },
    ...ENVIRONMENTS.flatMap((name) => [name, `${name}*`]).map((name) => ({
      left: `\\begin{${name}}`,
      right: `\\end{${name}}`,
      display: true,
    })),
  ],
  // A wrong formula is shown as it was written, with the cause as its title.
  throwOnError: false,
  errorColor: "var(--ll-error)",
  strict: false,
  maxSize: 50,
};
/** Limits and accents reach a little past a formula's box, and must not make it scroll. */
const STYLE = `
  :host { counter-reset: katexEqnNo mmlEqnNo; }
  div.ll-tex { padding: 0.4em 2px; }
  div.ll-tex .katex-display { margin: 0; }
  .katex-display { min-width: max-content; }
`;

const rules = readRules();
const fonts = rules.then(addFonts);

/** `root` is the shadow root that holds these elements, whose text has formulas between delimiters. */
export async function typeset(formulas: HTMLElement[], root: ShadowRoot): Promise<void> {
  const macros = {};
  for (const formula of formulas) renderMathInElement(formula, { ...OPTIONS, macros });
  root.prepend(element("style", {}, (await rules).replace(FONT_FACE, "") + STYLE));
  await fonts;
}

async function readRules(): Promise<string> {
  const name = "katex";
  return (await import(`../../../node_modules/katex/dist/${name}.min.css`, { with: { type: "text" } }))
    .default;
}

/** A shadow root cannot declare fonts. They travel in this script, since a folder may not fetch them. */
async function addFonts(css: string): Promise<void> {
  for (const [, font] of css.matchAll(/KaTeX_([\w-]+)\.woff2/g)) {
    const file = await import(`../../../node_modules/katex/dist/fonts/KaTeX_${font}.woff2`, {
      with: { type: "bytes" },
    });
    const weight = font.includes("Bold") ? "bold" : "normal";
    const style = font.includes("Italic") ? "italic" : "normal";
    document.fonts.add(
      await new FontFace(`KaTeX_${font.split("-")[0]}`, file.default, { weight, style }).load(),
    );
  }
}
