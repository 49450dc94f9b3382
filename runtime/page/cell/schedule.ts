// Puts off work on what nobody is looking at, so that a long page is ready as soon as a short one.

import { python } from "../python/python";

const PACE_MS = 40;
/** Time for a Run that was pressed early to show its result. */
const HEAD_START_MS = 250;
/** On a very slow line, the rest of the page does not wait for Python any longer than this. */
const PATIENCE_MS = 8000;

const whenSeen = new WeakMap<Element, () => void>();
const deferred: (() => void)[] = [];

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
export const afterStartUp = new Promise((go) => {
  void python.arrival.then(() => setTimeout(go, HEAD_START_MS));
  setTimeout(go, PATIENCE_MS);
});

export function whenNear(target: Element, act: () => void, signal: AbortSignal): void {
  whenSeen.set(target, act);
  observer.observe(target);
  signal.addEventListener("abort", () => observer.unobserve(target));
}

export function eventually(task: () => void): void {
  if (deferred.push(task) === 1) void afterStartUp.then(() => setTimeout(runNextDeferred, PACE_MS));
}

function runNextDeferred(): void {
  const task = deferred.shift();
  if (deferred.length) setTimeout(runNextDeferred, PACE_MS);
  task?.();
}

addEventListener("beforeprint", () => {
  for (const task of deferred.splice(0)) task();
});
