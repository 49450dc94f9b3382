// Ends the saving that settling.css makes, and has the whole page laid out.

import { afterStartUp } from "../cell/schedule";

const SETTLED = "data-ll-settled";

function settle(): void {
  const root = document.documentElement;
  if (root.hasAttribute(SETTLED)) return;
  // What lies above the reader now takes its true height, which scroll anchoring does not make up for.
  const blocks = scrollY ? [...document.querySelectorAll("live-lesson ~ *")] : [];
  const seen = blocks.find((block) => block.getBoundingClientRect().bottom > innerHeight / 2);
  const top = () => seen?.getBoundingClientRect().top ?? 0;
  const before = top();
  root.setAttribute(SETTLED, "");
  if (seen) scrollBy({ top: top() - before, behavior: "instant" });
}

/** A jump to a place far down the page needs the whole layout first. */
export function settleInTime(): void {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (location.hash || visit?.type !== "navigate") settle();
  addEventListener("click", ({ target }) => (target as Element).closest?.("a") && settle(), {
    capture: true,
  });
  void afterStartUp.then(settle);
}
