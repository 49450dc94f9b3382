// Lets the keyboard reach output that scrolls, which not every browser does by itself.

import { text } from "../core/text";

export function reachableIfScrolling(box: Element): void {
  if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) return;
  box.setAttribute("tabindex", "0");
  box.setAttribute("role", "group");
  box.setAttribute("aria-label", text("output.long"));
}

function allReachableIfScrolling(output: Element): void {
  output.querySelectorAll(".ll-transcript, .ll-value, .ll-traceback").forEach(reachableIfScrolling);
}

/** What fitted may come to scroll, as when a phone is turned or a closed tab is opened. */
export const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) allReachableIfScrolling(target);
});

/** Measuring at once would lay out the whole page for each cell of a long group. */
export function measureAfterLayout(output: Element): void {
  resizes.unobserve(output);
  resizes.observe(output);
}
