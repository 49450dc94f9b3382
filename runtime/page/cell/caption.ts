import { text } from "../core/text";
import type { Output } from "../output/output";
import type { Member, Staleness } from "./group";

/** The line above a cell's output that says what it is. */
export function captionOf(
  { spec, last }: Member,
  output: Output,
  isRunning: boolean,
  stale?: Staleness,
): string {
  const empty = !output.box.firstChild;
  if (output.origin === "built") {
    if (empty) return spec.predict ? text("output.predict") : "";
    if (stale !== "files") return text(stale ? "output.built_stale" : "output.built");
  }
  if (stale) return text(`output.stale_${stale}`);
  if (isRunning) return text("output.live");
  if (last?.status === "stopped") return text("output.stopped");
  return text(empty ? "output.empty" : "output.live");
}
