import assert from "node:assert/strict";
import { test } from "node:test";
import { type Printed, printedUpTo } from "../../runtime/page/stepper/recording";

test("Step through shows the output as it stood", () => {
  const events: Printed[] = [
    { type: "loading" },
    { type: "text", stream: "stdout", text: "🙂\nb" },
    { type: "text", stream: "stdout", text: "c", replace: 1 },
    { type: "slot", id: "n", event: { type: "value", text: "1" } },
    { type: "update", id: "n", event: { type: "value", text: "2" } },
    { type: "frame", events: [{ type: "clear" }, { type: "text", stream: "stdout", text: "d" }] },
  ];
  assert.deepEqual(
    [0, 3, 5, 6, 7, 8, 9].map((written) => printedUpTo(events, written)),
    ["", "🙂\nb", "🙂\nc", "🙂\nc\n1\n", "🙂\nc\n2\n", "", "d"],
  );
});
