// A snapshot lets a later visit skip Python's start. It is Pyodide's own header, then the memory in use.
// Pyodide would copy the stack and free memory too.

import type { PyodideAPI } from "pyodide";
import type { Bytes } from "../loading/unpack";
import { addressOf, type Emscripten, type Exports, heapEnd } from "./emscripten";

export function takeSnapshot(pyodide: PyodideAPI, emscripten: Emscripten, exports: Exports): Bytes {
  // Given at the start, this option wraps all of the `js` module in proxies, which the browser's own objects refuse.
  // biome-ignore lint/suspicious/noExplicitAny: Pyodide does not declare its internal API.
  (pyodide as any)._api.config._makeSnapshot = true;
  const memory = emscripten.HEAP8;
  emscripten.HEAP8 = new Int8Array();
  let header: Uint8Array;
  try {
    header = pyodide.makeMemorySnapshot();
  } finally {
    emscripten.HEAP8 = memory;
  }
  const data = memory.subarray(0, addressOf("__stack_low", exports));
  const heap = memory.subarray(addressOf("__stack_high", exports), heapEnd(exports));
  const snapshot = new Int8Array(header.length + data.length + heap.length);
  snapshot.set(header);
  snapshot.set(data, header.length);
  snapshot.set(heap, header.length + data.length);
  return new Uint8Array(snapshot.buffer);
}

/** The header's second word is its length. */
export function headerOf(snapshot: Bytes): Bytes {
  return snapshot.subarray(0, new Uint32Array(snapshot.buffer, 0, 2)[1]);
}

export function restoreMemory(snapshot: Bytes, emscripten: Emscripten, exports: Exports): void {
  const memory = new Int8Array(snapshot.buffer, headerOf(snapshot).length);
  const dataLength = addressOf("__stack_low", exports);
  emscripten.HEAP8.set(memory.subarray(0, dataLength));
  emscripten.HEAP8.set(memory.subarray(dataLength), addressOf("__stack_high", exports));
}
