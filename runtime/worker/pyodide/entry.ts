// Pyodide's loader, which the worker evaluates. tools/bundle.py says what it is made to believe.

import { info } from "../../../node_modules/pyodide/pyodide-lock.json";

export { loadPyodide } from "pyodide";

/** The build chooses every package, so Pyodide's own list of them is left out. */
export const lockFileContents = JSON.stringify({ info, packages: {} });
