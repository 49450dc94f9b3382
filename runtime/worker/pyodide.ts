// Pyodide's two scripts as one, which the worker evaluates. tools/bundle.py says what it is made to believe.

import { info } from "../../node_modules/pyodide/pyodide-lock.json";

export { loadPyodide } from "pyodide";
// @ts-expect-error: tools/bundle.py makes this file.
export { default as createPyodideModule, usedExports } from "shortened-pyodide.asm.mjs";

/** The build chooses every package, so Pyodide's own list of them is left out. */
export const lockFileContents = JSON.stringify({ info, packages: {} });
