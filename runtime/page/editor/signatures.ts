// Shows the signature of the call that the learner is typing.

import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, showTooltip, type Tooltip } from "@codemirror/view";
import { element } from "../core/dom";
import type { EditorHost } from "./editor";

const show = StateEffect.define<Tooltip | null>();

const shown = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, state }) {
    for (const effect of effects) if (effect.is(show)) return effect.value;
    return tooltip && tooltip.pos === openCall(state) ? tooltip : null;
  },
  provide: (field) => showTooltip.from(field),
});

/** Where the brackets of the call around the caret open. */
function openCall(state: EditorState): number | undefined {
  const { head } = state.selection.main;
  for (let nodes = syntaxTree(state).resolveStack(head, -1); ; nodes = nodes.next) {
    const { name, from, to, lastChild } = nodes.node;
    if (name === "ArgList" && (head < to || lastChild?.name !== ")")) return from;
    if (!nodes.next) return undefined;
  }
}

export function signatures(hint: EditorHost["hint"]): Extension {
  async function ask(view: EditorView, pos: number) {
    const { state } = view;
    const signature = (await hint(state.doc.toString(), state.selection.main.head))?.signature;
    if (!signature || !view.hasFocus || openCall(view.state) !== pos) return;
    const create = () => ({ dom: element("div", { class: "ll-signature" }, signature) });
    view.dispatch({ effects: [show.of({ pos, above: true, create }), EditorView.announce.of(signature)] });
  }
  function hide(view: EditorView) {
    if (view.state.field(shown)) view.dispatch({ effects: show.of(null) });
  }
  return [
    shown,
    EditorView.updateListener.of(({ view, state, changes, transactions }) => {
      if (state.field(shown) || !transactions.some((made) => made.isUserEvent("input.type"))) return;
      let typed = "";
      changes.iterChanges((_, __, ___, ____, inserted) => {
        typed += inserted;
      });
      const pos = /^[(,]\)?$/.test(typed) ? openCall(state) : undefined;
      if (pos !== undefined) void ask(view, pos);
    }),
    EditorView.focusChangeEffect.of((_, focusing) => (focusing ? null : show.of(null))),
    EditorView.domEventObservers({
      keydown: ({ key, ctrlKey, metaKey }, view) => {
        if (key === "Escape" || (key === "Enter" && (ctrlKey || metaKey))) hide(view);
      },
    }),
  ];
}
