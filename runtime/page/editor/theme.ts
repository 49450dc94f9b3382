// Colours, line numbers and marked lines. The colours match site/livelesson/html/highlight.py.

import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  GutterMarker,
  gutterLineClass,
  highlightSpecialChars,
  lineNumbers,
} from "@codemirror/view";
import { styleTags, tags } from "@lezer/highlight";
import { ERROR_LINE, HIGHLIGHTED_LINE, type Highlights } from "./editor";

export const markLine = StateEffect.define<{ line?: number; className: string }>();

const marks = StateField.define({
  create: () => Decoration.none,
  update(held, { changes, docChanged, effects, newDoc }) {
    let kept = held.map(changes);
    const unmark = (className: string) =>
      kept.update({ filter: (_, __, mark) => mark.spec.class !== className });
    if (docChanged) kept = unmark(ERROR_LINE);
    for (const effect of effects) {
      if (!effect.is(markLine)) continue;
      const { line, className } = effect.value;
      kept = unmark(className);
      if (line && line <= newDoc.lines) {
        kept = kept.update({ add: [Decoration.line({ class: className }).range(newDoc.line(line).from)] });
      }
    }
    return kept;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function highlightedLines(highlights: Highlights): Extension {
  const mark = Decoration.line({ class: HIGHLIGHTED_LINE });
  const number = new (class extends GutterMarker {
    override elementClass = HIGHLIGHTED_LINE;
  })();
  const startsIn = (doc: Text) => highlights(doc.toString()).map((at) => doc.line(at + 1).from);
  const starts = StateField.define({
    create: ({ doc }) => startsIn(doc),
    update: (held, { docChanged, newDoc }) => (docChanged ? startsIn(newDoc) : held),
  });
  return [
    starts,
    EditorView.decorations.from(starts, (all) => Decoration.set(all.map((from) => mark.range(from)))),
    gutterLineClass.from(starts, (all) => RangeSet.of(all.map((from) => number.range(from)))),
  ];
}

// The grammar counts stars and a format's details as keywords, and an f-string's braces as brackets.
const retagged = styleTags({
  '"*" "**"': tags.operator,
  "FormatSpec FormatSpec/: FormatConversion FormatSelfDoc FormatReplacement/{ FormatReplacement/}":
    tags.string,
  "Decorator/VariableName": tags.meta,
});

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool], class: "ll-keyword" },
  { tag: [tags.string, tags.escape], class: "ll-string" },
  { tag: tags.number, class: "ll-number" },
  { tag: tags.comment, class: "ll-comment" },
  {
    tag: [
      tags.function(tags.variableName),
      tags.function(tags.propertyName),
      tags.function(tags.definition(tags.variableName)),
      tags.definition(tags.className),
    ],
    class: "ll-call",
  },
]);

export const look = [
  pythonLanguage.configure({ props: [retagged] }),
  lineNumbers(),
  syntaxHighlighting(colours),
  // Spaces from a word processor look like Python's and are not.
  highlightSpecialChars({ addSpecialChars: /[\u00a0\u2000-\u200a\u202f\u3000]/ }),
  marks,
  // Clear of a theme's fixed header.
  EditorView.cursorScrollMargin.of({ x: 5, y: 100 }),
];
