// Starts dev.py with a Python that is new enough. No one name for Python works on every system.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const NAMES = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const IS_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))";

const python = NAMES.find((name) => spawnSync(name, ["-c", IS_NEW_ENOUGH]).status === 0);
if (!python) {
  console.error(`livelesson needs Python 3.11 or later, under one of these names: ${NAMES.join(", ")}.`);
  process.exit(1);
}
// Ctrl+C reaches Python too, which then has time to tidy up.
process.on("SIGINT", () => {});
const script = fileURLToPath(new URL("dev.py", import.meta.url));
process.exit(spawnSync(python, [script, ...process.argv.slice(2)], { stdio: "inherit" }).status ?? 1);
