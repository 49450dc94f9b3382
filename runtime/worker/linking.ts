// Emscripten would link all 8,000 of CPython's exports at the start, though only compiled packages need most.

export type Exports = Record<string, WebAssembly.ExportValue>;

/** The parts of Emscripten's module that Pyodide does not declare. */
export interface Emscripten {
  HEAP8: Int8Array<ArrayBuffer>;
  HEAP32: Int32Array<ArrayBuffer>;
  wasmTable: WebAssembly.Table;
  updateTableMap(first: number, count: number): void;
  mergeLibSymbols(exports: Exports): void;
  updateGOT(exports: Exports): void;
}

/** A worker has no canvas, and Emscripten would compile a module to give each WebGL function an address. */
export function withoutWebGL(imports: WebAssembly.Imports): WebAssembly.Imports {
  const none = new WebAssembly.Global({ value: "i32", mutable: true }, 0);
  const addresses = new Proxy(imports["GOT.func"], {
    get: (all, name: string) => (name.startsWith("emscripten_gl") ? none : all[name]),
  });
  return { ...imports, "GOT.func": addresses };
}

export function only(names: string[], exports: Exports): Exports {
  return Object.fromEntries(names.map((name) => [name, exports[name]]));
}

/** Does what Emscripten was kept from doing. It must come before any compiled package or `ctypes` is loaded. */
export function linkAll(emscripten: Emscripten, exports: Exports): void {
  emscripten.updateTableMap(0, emscripten.wasmTable.length);
  // Pyodide adds this alias while it starts, when `open` is not linked yet.
  emscripten.mergeLibSymbols({ ...exports, open64: exports.open });
  emscripten.updateGOT(exports);
}

export function addressOf(variable: string, exports: Exports): number {
  return (exports[variable] as WebAssembly.Global).value;
}
