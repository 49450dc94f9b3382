// Starts Pyodide from bytes, which it would otherwise fetch for itself.

import type { PyodideAPI, PyodideConfig } from "pyodide";
import { type Emscripten, type Exports, only, withoutWebGL } from "./linking";
import { headerOf, restoreMemory } from "./snapshot";
import type { Bytes } from "./unpack";

export interface Ingredients {
  script: Promise<Bytes>;
  wasm: Promise<WebAssembly.Module>;
  startup: Promise<Bytes>;
  snapshot?: Promise<Bytes | undefined>;
  /** Receives the interpreter's memory as it stands before any cell has run, unless that came from `snapshot`. */
  onSnapshot?: (snapshot: Bytes) => void;
}

export interface Booted {
  pyodide: PyodideAPI;
  emscripten: Emscripten;
  exports: Exports;
}

type CreateModule = NonNullable<PyodideConfig["createPyodideModule"]>;

/** Pyodide's two scripts, as tools/bundle.py joins them. */
interface Script {
  loader(fetch: unknown, instantiateStreaming: unknown): typeof import("./pyodide");
  createModule: CreateModule;
  usedExports: string[];
}

/** Python's own path for its library. The whole library later replaces the start-up modules there. */
export const LIBRARY_PATH = "/lib/python314.zip";
/** The start-up zip holds the kernel too, in a folder of its own, so it also gets a name that lasts. */
const KERNEL_PATH = "/lib/livelesson.zip";

export function boot(ingredients: Ingredients): Promise<Booted> {
  return new Promise((resolve, reject) => {
    // Pyodide logs a failure to get or instantiate its files, then waits for ever.
    Promise.all([ingredients.wasm, ingredients.startup]).catch(reject);
    load(ingredients, reject).then(resolve, reject);
  });
}

async function load(ingredients: Ingredients, fail: (error: unknown) => void): Promise<Booted> {
  const { wasm, startup } = ingredients;
  let exports!: Exports;
  let emscripten!: Emscripten;
  // Pyodide fetches two files: the start-up zip, and the wasm, whose response it only hands on.
  const fetch = async () => ({ ok: true, arrayBuffer: async () => (await startup).buffer });
  const instantiateStreaming = (_: unknown, imports: WebAssembly.Imports) =>
    wasm
      .then(async (module) => {
        exports = (await WebAssembly.instantiate(module, withoutWebGL(imports))).exports;
        return { module, instance: { exports: only(script.usedExports, exports) } };
      })
      .catch(fail);
  const script: Script = new Function(new TextDecoder().decode(await ingredients.script))();
  const { loadPyodide, lockFileContents } = script.loader(fetch, instantiateStreaming);
  const snapshot = await ingredients.snapshot;
  const createPyodideModule: CreateModule = async (settings) => {
    const module = await script.createModule(settings);
    emscripten = module as unknown as Emscripten;
    if (snapshot) restoreMemory(snapshot, emscripten, exports);
    return module;
  };
  const pyodide = await loadPyodide({
    createPyodideModule,
    lockFileContents,
    indexURL: "https://pyodide.invalid/",
    packageBaseUrl: "https://pyodide.invalid/",
    // A fixed hash seed makes sets print in the same order at build and in every browser.
    env: {
      PYTHONHASHSEED: "0",
      PYTHONPATH: `${LIBRARY_PATH}:${KERNEL_PATH}/kernel`,
      PYTHONDONTWRITEBYTECODE: "1",
    },
    fsInit: async (files) => files.writeFile(KERNEL_PATH, await startup, { canOwn: true }),
    _loadSnapshot: snapshot && headerOf(snapshot),
  });
  return { pyodide, emscripten, exports };
}
