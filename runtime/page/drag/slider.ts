import { element } from "../core/dom";
import { Pin } from "./pin";
import { TouchIntent } from "./touch";

/**
 * An `<input type="range">` that a scroll does not change, and that stays under the pointer while it is
 * dragged. Browsers move a plain one as soon as a finger lands, before they know what the finger will do.
 */
export function rangeInput(attributes: Parameters<typeof element>[1]): HTMLInputElement {
  const input = element("input", { type: "range", ...attributes });
  input.style.touchAction = "pan-y pinch-zoom";
  /** While the pointer is down: the value that it found, and the pin once that has changed. */
  let press: { value: string; pin?: Pin } | undefined;
  /** What a touch has asked for, which counts once it proves to be no scroll. */
  let withheld: string | undefined;
  const commit = () => {
    if (withheld === undefined) return;
    input.value = withheld;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const touch = new TouchIntent(input, { onTap: commit, onDrag: commit });

  input.addEventListener("pointerdown", ({ button }) => {
    [press, withheld] = [button === 0 ? { value: input.value } : undefined, undefined];
  });
  input.addEventListener("input", (event) => {
    withheld = undefined;
    if (!press) return;
    if (touch.mayScroll) {
      [withheld, input.value] = [input.value, press.value];
      event.stopImmediatePropagation();
    } else {
      press.pin ??= new Pin(input);
    }
  });
  for (const type of ["pointerup", "touchend", "touchcancel", "keydown"]) {
    input.addEventListener(type, () => {
      press = undefined;
    });
  }
  return input;
}
