import assert from "node:assert/strict";
import { test } from "node:test";
import { snapped, tidy } from "../../runtime/page/core/rounding";
import { forAll } from "./random";

test("tidy drops the errors of binary arithmetic, and no digit of a whole number", () => {
  assert.equal(tidy(0.1 + 0.2), 0.3);
  assert.equal(tidy(Number.MAX_SAFE_INTEGER), Number.MAX_SAFE_INTEGER);
});

test("a snapped value is the nearest multiple, and is written as briefly as its step", () =>
  forAll((random) => {
    const [value, step] = [random.float(-99, 99), random.pick([0.01, 0.05, 0.25, 1, 10])];
    assert.ok(Math.abs(snapped(value, step) - value) <= step * 0.5001, `${value} by ${step}`);
    assert.match(String(snapped(value, step)), /^-?\d+(\.\d\d?)?$/);
  }));

test("snapping never gives minus zero", () => {
  assert.equal(snapped(-0.01, 1), 0);
});
