// Tab indents for someone who is editing, and moves on for someone who is only passing through.

import { acceptCompletion, completionStatus, setSelectedCompletion } from "@codemirror/autocomplete";
import { indentLess, indentMore } from "@codemirror/commands";
import { type Command, EditorView, keymap } from "@codemirror/view";
import { INDENT, tabIndentsAfter } from "./editor";

const complete: Command = (view) => {
  if (completionStatus(view.state) !== "active") return false;
  if (acceptCompletion(view)) return true;
  view.dispatch({ effects: setSelectedCompletion(0) });
  return acceptCompletion(view);
};

const indent: Command = (view) => {
  const { from, empty } = view.state.selection.main;
  const line = view.state.doc.lineAt(from);
  if (!empty || !line.text.slice(0, from - line.from).trim()) return indentMore(view);
  view.dispatch(view.state.replaceSelection(INDENT), { userEvent: "input", scrollIntoView: true });
  return true;
};

export const tabKey = [
  keymap.of([{ key: "Tab", run: (view) => complete(view) || indent(view), shift: indentLess }]),
  EditorView.domEventObservers({
    // Switching to another window and back is not leaving the editor.
    blur(_, view) {
      if (document.hasFocus() || view.contentDOM !== document.activeElement) view.setTabFocusMode(true);
    },
    pointerup: (_, view) => view.setTabFocusMode(false),
    keydown(event, view) {
      const indents = tabIndentsAfter(event);
      if (indents !== undefined) view.setTabFocusMode(!indents);
    },
  }),
];
