import { button, element } from "./dom";
import { text } from "./text";

/** Opens a modal dialog, which removes itself when it is closed. */
export function openDialog(title: string, ...content: (Node | string)[]): HTMLDialogElement {
  const dismiss = () => dialog.close();
  const close = button(text("lesson.close"), dismiss);
  const header = element("div", { class: "ll-dialog-header" }, element("h2", {}, title), close);
  const dialog = element("dialog", { class: "ll-dialog", "aria-label": title }, header, ...content);
  // With instant navigation, Back would leave it standing over another lesson.
  addEventListener("popstate", dismiss);
  dialog.addEventListener("close", () => {
    removeEventListener("popstate", dismiss);
    dialog.remove();
  });
  // A double click's second half would land on whatever the first brought there, such as the next Remove.
  dialog.addEventListener("click", (click) => click.detail > 1 && click.stopPropagation(), true);
  // Out of reach of the theme's hotkeys.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
