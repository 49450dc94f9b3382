// The page's Python: one worker, kept from lesson to lesson, that takes requests one at a time.

import type { HintRequest, KernelEvent, Phrase, Request, RunRequest } from "../../protocol";
import { Connection, type Listener } from "./connection";
import { Job } from "./job";

/** How long code has to heed Stop before its worker is replaced. */
const GRACE_MS = 1000;

export interface Run {
  finished: Promise<void>;
  stop(): void;
  answer(text: string): void;
}

export type Hint = Extract<KernelEvent, { type: "hint" }>;

let connection: Connection | undefined;
let current: Job | undefined;
let queue: Job[] = [];
let downloaded = 0;
let graceTimer: ReturnType<typeof setTimeout> | undefined;

let noteArrival: () => void;
const arrival = new Promise<void>((resolve) => {
  noteArrival = resolve;
});

const listener: Listener = {
  progress(fraction) {
    downloaded = fraction;
    if (connection?.ready) current?.showProgress(fraction);
    else showWaits();
  },
  ready() {
    noteArrival();
    if (current?.isOver) allowGrace();
    showWaits();
  },
  event: (event) => current?.tell(event),
  finished() {
    // The kernel sends no events for a run that was stopped before it began.
    release()?.cutShort("stopped");
    advance();
  },
  lost(cause, retry) {
    if (connection?.ready) return replace("error", cause);
    connection = undefined;
    const unstarted = release();
    if (unstarted && !unstarted.isOver) queue.unshift(unstarted);
    if (!retry) return refuseAll(cause);
    connect(false);
    advance();
  },
};

function connect(useKept = true): void {
  if (connection) return;
  downloaded = 0;
  try {
    if (typeof WebAssembly === "undefined") refuseAll({ key: "python.no_wasm" });
    else connection = new Connection(listener, useKept);
  } catch (error) {
    refuseAll({ key: "python.no_start", values: { detail: String(error) } });
  }
}

function refuseAll(cause: Phrase): void {
  noteArrival();
  for (const job of queue.splice(0)) job.cutShort("error", cause);
}

function release(): Job | undefined {
  const job = current;
  current = undefined;
  clearTimeout(graceTimer);
  graceTimer = undefined;
  return job;
}

function replace(status: "error" | "stopped", reason?: Phrase): void {
  connection?.close();
  connection = undefined;
  release()?.cutShort(status, reason);
  connect();
  advance();
}

function showWait(job: Job): void {
  if (!connection?.ready)
    job.tell({ type: "loading", phrase: { key: "python.loading" }, fraction: downloaded });
  else if (job === current) job.tell({ type: "loading" });
  else job.tell({ type: "loading", phrase: { key: "python.queued" } });
}

function showWaits(): void {
  if (current) showWait(current);
  queue.forEach(showWait);
}

/** A worker that is still starting gets a request too, so that it need not wait for a busy page afterwards. */
function advance(): void {
  if (current || !connection) return;
  current = queue.shift();
  if (!current) return;
  connection.request(current.request);
  showWaits();
}

function allowGrace(): void {
  graceTimer ??= setTimeout(replace, GRACE_MS, "stopped", { key: "python.replaced" });
}

function enqueue(request: Request, onEvent: (event: KernelEvent) => void): Job {
  const job = new Job(request, onEvent);
  queue.push(job);
  // No event may reach the caller before it holds the Run.
  queueMicrotask(() => {
    connect();
    advance();
    if (queue.includes(job) && current?.request.mode !== "hint") showWait(job);
  });
  return job;
}

function stop(job: Job): void {
  if (job === current) {
    connection?.interrupt();
    if (connection?.ready) allowGrace();
    else job.cutShort("stopped");
  } else if (queue.includes(job)) {
    queue = queue.filter((waiting) => waiting !== job);
    job.cutShort("stopped");
  }
}

export const python = {
  /** Settles when Python first starts, or fails to. */
  arrival,

  /** Starts loading while the learner reads. A failure shows only when a cell is run, which tries again. */
  warm(): void {
    connect();
  },

  run(request: RunRequest, onEvent: (event: KernelEvent) => void): Run {
    const job = enqueue(request, onEvent);
    return {
      finished: job.finished,
      stop: () => stop(job),
      answer: (text) => job === current && connection?.answer(text),
    };
  },

  /** Undefined while Python is loading or busy, since a late hint is of no use. */
  async hint(request: HintRequest): Promise<Hint | undefined> {
    if (!connection?.ready || current || queue.length > 0) return undefined;
    let hint: Hint | undefined;
    const job = enqueue(request, (event) => {
      if (event.type === "hint") hint = event;
    });
    // Nobody can press Stop on a hint.
    const limit = setTimeout(stop, 3 * GRACE_MS, job);
    await job.finished;
    clearTimeout(limit);
    return hint;
  },

  restart(): void {
    for (const job of queue.splice(0)) job.cutShort("stopped");
    replace("stopped");
  },
};
