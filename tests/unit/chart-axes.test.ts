// The ranges and ticks that a chart's axes get.

import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../../runtime/page/chart/scene/fit";
import { layersOf } from "../../runtime/page/chart/scene/layers";
import { allMarks } from "../../runtime/page/chart/scene/scene";
import { forAll } from "./random";

// All that a layout asks of the browser is the width of its labels.
const context = { measureText: (label: string) => ({ width: 7 * label.length }) };
Object.assign(globalThis, {
  document: { createElement: () => ({ getContext: () => context }) },
  getComputedStyle: () => ({}),
});

/** The y axis of a scatter of these values, as a reader would read it from its first and last tick. */
function yAxisFor(values: number[], log: boolean) {
  const chart = { x: {}, y: { log }, series: [{ kind: "scatter", x: [...values.keys()], y: values }] };
  const { y, yTicks, box } = layOut(chart, allMarks(chart, layersOf(chart)), { width: 660, height: 397 });
  const ticks = yTicks.map(({ label }) => Number(label.replaceAll("−", "-").replaceAll(",", "")));
  const even = log ? Math.log10 : Number;
  const [first, last] = [ticks[0], ticks[ticks.length - 1]].map((tick) => even(tick));
  const [start, end] = [yTicks[0], yTicks[yTicks.length - 1]].map(({ value }) => y.at(value));
  for (const value of values)
    assert.ok(box.top <= y.at(value) && y.at(value) <= box.bottom, `${value} is cut off`);
  return {
    ticks,
    /** For each value, how many pixels it is drawn from where the ticks say. */
    errors: values.map((value) =>
      Math.abs(start + ((even(value) - first) / (last - first)) * (end - start) - y.at(value)),
    ),
    unitsPerPixel: Math.abs((last - first) / (end - start)),
  };
}

function assertReadable(values: number[], log: boolean): void {
  const { ticks, errors } = yAxisFor(values, log);
  const seen = `${values} has the ticks ${ticks}`;
  assert.equal(new Set(ticks).size, ticks.length, seen);
  assert.ok(ticks.length >= 2 && ticks.length <= 11, seen);
  assert.ok(Math.max(...errors) <= 0.1, `${seen}, and is ${errors} pixels out`);
}

const SPREADS = {
  linear: [[5], [0, 0], [0.3, 0.1 + 0.2], [-1e300, 1e300], [1e-16, -3e-16], [5e-324, 0], [1e9, 1e9 + 1]],
  log: [[5], [2, 3], [1.1, 9.5], [1e-300, 1e300]],
};
for (const [scale, spreads] of Object.entries(SPREADS)) {
  for (const values of spreads) {
    test(`${values} gets a readable ${scale} axis`, () => assertReadable(values, scale === "log"));
  }
}

test("any spread of values gets a readable axis", () =>
  forAll((random) => {
    const [log, power] = [random.chance(), random.integer(-30, 30)];
    const value = () => random.float(log ? 1 : -9, 9) * 10 ** (power + random.integer(0, 3));
    assertReadable(random.list(1, 4, value), log);
  }, 1000));

for (const values of [[5e-324], [5e-324, 1e-323], [1e-320, 1e-315], [3.1e-312, 3.2e-312], [5e-324, 1]]) {
  test(`a log axis shows the smallest floats: ${values}`, () => {
    const { ticks, errors, unitsPerPixel } = yAxisFor(values, true);
    assert.deepEqual(
      ticks,
      [...new Set(ticks)].sort((a, b) => a - b),
    );
    assert.ok(ticks[0] > 0 && ticks[0] < 1e-250, String(ticks));
    assert.ok(Math.max(...errors) * unitsPerPixel <= 0.05, String(errors));
  });
}
