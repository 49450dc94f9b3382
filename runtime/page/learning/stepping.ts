// The Step through button. The view itself is a part, fetched while the run is recorded.

import type { Cell } from "../cell/cell";
import { announce } from "../core/announce";
import { button, element } from "../core/dom";
import { loadPart } from "../core/parts";
import { text } from "../core/text";
import type { Printed, Recording } from "../stepper/recording";

export function offerStepping(cell: Cell): void {
  const trouble = element("div", { class: "ll-notice" }, text("step.failed"));
  const opener = button(text("step.button"), () => stepThrough(), { "data-icon": "step" });
  cell.toolbar.append(opener);

  async function stepThrough(): Promise<void> {
    const { source } = cell;
    const loading = Promise.all([loadPart<typeof import("../stepper/part")>("stepper"), cell.editor()]).catch(
      () => {},
    );
    let recording: Recording | undefined;
    let printed: Printed[] = [];
    trouble.remove();
    await cell.run({
      mode: "trace",
      onEvent(event) {
        if (event.type === "begin") printed = [];
        else printed.push(event);
        if (event.type === "trace") recording = event.recording as Recording;
      },
    });
    const loaded = await loading;
    if (cell.active || cell.source !== source) return;
    if (!loaded) cell.panel.append(trouble);
    // With no step but the end, as after a syntax error, the output says all that there is to say.
    if (loaded && recording && recording.steps.length > 1)
      loaded[0].openStepper(cell, loaded[1], recording, printed, opener);
    else announce(text(loaded ? "step.nothing" : "step.failed"));
  }
}
