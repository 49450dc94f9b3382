// Puts off work on what nobody is looking at, so that a long page is ready as soon as a short one.

import { python } from "../python/python";

const PACE_MS = 40;
/** Time for a Run that was pressed early to show its result. */
const HEAD_START_MS = 250;
/** On a very slow line, the rest of the page does not wait for Python any longer than this. */
const PATIENCE_MS = 8000;

const whenSeen = new WeakMap<Element, () => void>();
const chores: (() => void)[] = [];

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      observer.unobserve(target);
      whenSeen.get(target)?.();
    }
  },
  { rootMargin: "600px" },
);

/** Python has arrived or failed to, so other downloads and work no longer slow it. */
export const lull = new Promise((go) => {
  void python.arrival.then(() => setTimeout(go, HEAD_START_MS));
  setTimeout(go, PATIENCE_MS);
});

export function whenNear(target: Element, act: () => void, signal: AbortSignal): void {
  whenSeen.set(target, act);
  observer.observe(target);
  signal.addEventListener("abort", () => observer.unobserve(target));
}

export function eventually(chore: () => void): void {
  if (chores.push(chore) === 1) void lull.then(() => setTimeout(nextChore, PACE_MS));
}

function nextChore(): void {
  const chore = chores.shift();
  if (chores.length) setTimeout(nextChore, PACE_MS);
  chore?.();
}

addEventListener("beforeprint", () => {
  for (const chore of chores.splice(0)) chore();
});
