import assert from "node:assert/strict";
import { test } from "node:test";
import { followLines } from "../../runtime/page/editor/highlights";
import { forAll } from "./random";

/** Each word is a line, and a star marks it. */
const EDITS = [
  ["a b* c", "new a b* c"],
  ["a b* c", "a b* new c"],
  ["a b* c", "a changed* c"],
  ["a b* c", "a c"],
  ["a b* c", "x y* z"],
  ["a todo* c", "a first* second* c"],
  ["a b* c d e", "new a changed* c d other"],
  ["a b* c", "if \ta \tb* \tc"],
  ["x x* x", "x x* x x"],
];

for (const [before, after] of EDITS)
  test(`${before} becomes ${after}`, () => {
    const lines = (words: string) => words.replaceAll("*", "").split(" ");
    const marks = (words: string) => words.split(" ").flatMap((word, at) => (word.endsWith("*") ? at : []));
    assert.deepEqual(followLines(lines(before), marks(before), lines(after)), marks(after));
  });

test("marks stay on their lines whatever is added, and in order whatever is changed", () =>
  forAll((random) => {
    const before = random.list(1, 12, (at) => `line ${at}`);
    const marked = [...before.keys()].filter(() => random.chance(0.4));
    const added = before.flatMap((line) => [...random.list(0, 2, () => random.pick(["", "new"])), line]);
    assert.deepEqual(
      followLines(before, marked, added).map((at) => added[at]),
      marked.map((at) => before[at]),
    );
    const any = random.list(1, 12, () => random.pick([...before, "", "new"]));
    const found = followLines(before, marked, any);
    assert.deepEqual(
      found,
      [...any.keys()].filter((at) => found.includes(at)),
    );
  }));
