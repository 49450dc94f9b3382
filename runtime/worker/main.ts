// The worker: starts Python, then passes requests in and events out. The main script carries it as text.

import type { Request } from "../protocol";
import { LoadError, receiveScript } from "./download";
import { crashOf, type Interpreter, startInterpreter } from "./interpreter";
import { Loader } from "./loader";
import { type FromWorker, type Start, send, type ToWorker } from "./messages";
import { Signals } from "./signals";

/** Chores wait this long after a run, so that they do not delay its painting or the next one. */
const QUIET_MS = 300;

let start: Start;
let loader: Loader;
let signals: Signals;
let interpreter: Interpreter;
let giveAnswer = (_text: string) => {};
let choreTimer: ReturnType<typeof setTimeout> | undefined;
let busy = false;
let libraryAsked = false;

self.onmessage = ({ data: message }: MessageEvent<ToWorker>) => {
  switch (message.type) {
    case "start":
      start = message;
      loader = new Loader(start);
      signals = new Signals(start.liveUrl);
      return startPython().catch(announceFailure);
    case "request":
      return handle(message.request, message.stopUrl);
    case "answer":
      return giveAnswer(message.text);
    case "stop":
      return signals.stop();
    case "script":
      return receiveScript(message.path, message.base64);
  }
};

async function startPython(): Promise<void> {
  const { pyodide, wasm, startup, library } = start.assets;
  // What a browser supports decides the layout of Pyodide's function table, which a snapshot points into.
  const snapshotKey = `snapshot ${pyodide.path} ${wasm.path} ${startup.path} ${navigator.userAgent}`;
  const files = {
    script: loader.load(pyodide),
    wasm: loader.load(wasm).then(WebAssembly.compile),
    startup: loader.load(startup),
  };
  // A failure is reported below, but may come before anything listens for it.
  void Promise.allSettled(Object.values(files));
  interpreter = await startInterpreter(
    {
      ...files,
      snapshot: loader.recall(snapshotKey),
      onSnapshot: (made) => loader.keepLater(snapshotKey, made),
    },
    {
      emit: (json) => send({ type: "event", json }),
      answer: () =>
        new Promise((resolve) => {
          giveAnswer = resolve;
        }),
      stopped: () => signals.stopped,
      fetch: (asset) => loader.load(asset),
      library: () => loader.load(library),
    },
  );
  signals.attach(interpreter);
  send({ type: "ready" });
  planChores();
}

function announceFailure(error: unknown): void {
  const cause =
    error instanceof LoadError ? error.phrase : { key: "python.no_start", values: { detail: String(error) } };
  giveUp({ type: "failed", cause, usedKept: loader.usedKept && !(error instanceof LoadError) });
}

/** The page now ends this worker. Pyodide throws the same error again from its own tasks meanwhile. */
function giveUp(report: FromWorker): void {
  for (const type of ["error", "unhandledrejection"])
    addEventListener(type, (event) => event.preventDefault());
  send(report);
}

async function handle(request: Request, stopUrl: string): Promise<void> {
  busy = true;
  clearTimeout(choreTimer);
  signals.begin(stopUrl);
  try {
    await interpreter.handle(request);
    send({ type: "finished" });
    busy = false;
    planChores();
  } catch (error) {
    giveUp({ type: "crashed", ...crashOf(error) });
  } finally {
    signals.end();
  }
}

function planChores(delay = QUIET_MS): void {
  clearTimeout(choreTimer);
  if (!busy) choreTimer = setTimeout(doChore, delay);
}

async function doChore(): Promise<void> {
  if (await loader.keepNext()) return planChores(0);
  if (libraryAsked) return;
  libraryAsked = true;
  // If this fails, the first import that needs the library tries again and reports it.
  await loader.load(start.assets.library).then(interpreter.installLibrary, () => {});
  planChores(0);
}
