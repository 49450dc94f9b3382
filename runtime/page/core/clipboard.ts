import { announce } from "./announce";
import { button, element } from "./dom";
import { text } from "./text";

const CONFIRM_MS = 2000;

export function copyButton(
  content: () => string,
  label = text("cell.copy"),
  make = button,
): HTMLButtonElement {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const made = make(
    label,
    async () => {
      const copied = await copy(content(), made);
      made.textContent = text(copied ? "cell.copied" : "cell.not_copied");
      made.dataset.icon = copied ? "done" : "copy";
      announce(made.textContent);
      clearTimeout(timer);
      timer = setTimeout(() => {
        made.textContent = label;
        made.dataset.icon = "copy";
      }, CONFIRM_MS);
    },
    { "data-icon": "copy" },
  );
  return made;
}

async function copy(content: string, pressed: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(content);
    return true;
  } catch {
    // Plain http and most frames have no Clipboard API, but can still copy a selection.
    const holder = element("textarea", { class: "ll-unseen", readonly: true }, content);
    // A selection is copied as it is laid out.
    holder.style.whiteSpace = "pre";
    pressed.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    pressed.focus();
    return copied;
  }
}
