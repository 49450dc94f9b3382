// Connects the kernel to a new Pyodide. The browser's worker and the build's sandbox both use it.

import type { Asset } from "../protocol";
import { type Booted, boot, type Ingredients, LIBRARY_PATH } from "./boot";
import { linkAll } from "./linking";
import type { Crash } from "./messages";
import { takeSnapshot } from "./snapshot";
import type { Bytes } from "./unpack";

/** What runtime/kernel/bridge.py calls. */
export interface Surroundings {
  emit(json: string): void;
  answer(): Promise<string | undefined>;
  stopped(): Promise<void>;
  fetch(asset: Asset): Promise<Bytes>;
  library(): Promise<Bytes>;
}

export interface Interpreter extends Booted {
  /** Rejects only when Python itself has died. */
  handle(request: unknown): Promise<void>;
  /** Plays the next run of runtime/kernel/rehearsal.py, and says whether there was one. */
  rehearse(): Promise<boolean>;
  installLibrary(library: Bytes): void;
}

export async function startInterpreter(
  ingredients: Ingredients,
  surroundings: Surroundings,
): Promise<Interpreter> {
  const booted = await boot(ingredients);
  const { pyodide, emscripten, exports } = booted;
  const bridge = pyodide.pyimport("_livelesson.bridge");
  if (!(await ingredients.snapshot)) ingredients.onSnapshot?.(takeSnapshot(pyodide, emscripten, exports));

  let libraryInstalled = false;
  function installLibrary(library: Bytes): void {
    if (libraryInstalled) return;
    libraryInstalled = true;
    // Packages and ctypes both wait for the library.
    linkAll(emscripten, exports);
    pyodide.FS.writeFile(LIBRARY_PATH, library, { canOwn: true });
    bridge.notice_library(LIBRARY_PATH);
  }
  const kernel = bridge.Bridge({
    ...surroundings,
    fetch: (json: string) => surroundings.fetch(JSON.parse(json)),
    library: async () => installLibrary(await surroundings.library()),
    pause: (seconds: number) =>
      Promise.race([
        surroundings.stopped().then(() => true),
        new Promise((wake) => setTimeout(wake, Math.min(seconds * 1000, 2 ** 31 - 1), false)),
      ]),
  });
  // A fatal error inside an async task settles nothing, so it must be heard separately.
  let die: (error: unknown) => void;
  // biome-ignore lint/suspicious/noExplicitAny: Pyodide does not declare its internal API.
  (pyodide as any)._api.on_fatal = (error: unknown) => die(error);
  const unlessFatal = <Result>(work: () => PromiseLike<Result>) =>
    new Promise<Result>((resolve, reject) => {
      die = reject;
      work().then(resolve, reject);
    });
  return {
    ...booted,
    installLibrary,
    handle: (request) => unlessFatal(() => kernel.handle(JSON.stringify(request))),
    rehearse: () => unlessFatal(() => kernel.rehearse()),
  };
}

export function crashOf(error: unknown): { cause: Crash; detail: string } {
  const detail = String(error);
  if (/^Exit|exit\(\d+\)/.test(detail)) return { cause: "exit", detail };
  if (/call stack|too much recursion|stack overflow/i.test(detail)) return { cause: "stack", detail };
  if (/out of memory|MemoryError|allocation/i.test(detail)) return { cause: "memory", detail };
  return { cause: "unknown", detail };
}
