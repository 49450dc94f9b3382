// The worker: starts Python, then passes requests in and events out. The main script carries it as text.

import type { Request } from "../protocol";
import { Chores } from "./chores";
import { LoadError, receiveScript } from "./download";
import { crashOf, type Interpreter, startInterpreter } from "./interpreter";
import { Loader } from "./loader";
import { type FromWorker, type Start, send, type ToWorker } from "./messages";
import { Signals } from "./signals";

let start: Start;
let loader: Loader;
let signals: Signals;
/** Settles when Python can take a request: it has started, and no rehearsal is under way. */
let free: Promise<unknown>;
let interpreter: Interpreter;
let giveAnswer = (_text: string) => {};
let requested = false;
let libraryAsked = false;

const chores = new Chores([rehearse, () => loader.keepNext(), fetchLibrary]);

self.onmessage = ({ data: message }: MessageEvent<ToWorker>) => {
  switch (message.type) {
    case "start":
      start = message;
      loader = new Loader(start);
      signals = new Signals(start.liveUrl);
      free = startPython();
      return free.catch(announceFailure);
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
  // The modules come last, so that the wasm is unpacked, compiled and linked while they download.
  const files = {
    script: loader.load(pyodide),
    wasm: loader.load(wasm).then(WebAssembly.compile),
    startup: loader.load(startup, wasm),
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
  if (!requested) chores.resume();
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
  requested = true;
  chores.pause();
  signals.expect(stopUrl);
  try {
    await free;
    if (signals.begin()) await interpreter.handle(request);
    send({ type: "finished" });
    chores.resume();
  } catch (error) {
    giveUp({ type: "crashed", ...crashOf(error) });
  } finally {
    signals.end();
  }
}

function rehearse(): Promise<boolean> {
  const played = interpreter.rehearse();
  free = played;
  // The next request reports a failure.
  return played.catch(() => false);
}

async function fetchLibrary(): Promise<boolean> {
  if (libraryAsked) return false;
  libraryAsked = true;
  // If this fails, the first import that needs the library tries again and reports it.
  await loader.load(start.assets.library).then(interpreter.installLibrary, () => {});
  return true;
}
