// Reading `@slider`, `@choice` and `@drag` comments, and writing values back into the source.

import assert from "node:assert/strict";
import { test } from "node:test";
import { annotations, type Control, type Drag, type Slider } from "../../runtime/page/controls/annotations";
import { logStops, movedPoint } from "../../runtime/page/controls/values";
import { forAll, type Random } from "./random";

function only<Found extends Control>(source: string): Found {
  const found = annotations(source);
  assert.equal(found.length, 1, source);
  return found[0] as Found;
}

for (const [source, name, literal] of [
  ["rate = 0.05  # @slider 0 1", "rate", "0.05"],
  ["rate: float = -.5#@Slider -1, 1 STEP = 0.5  # why\r\nx = 1", "rate", "-.5"],
  ["def f():\n\tself.größe = 1_000  # in m²  # @slider 1 1e4 log", "self.größe", "1_000"],
  ["f(\n  a=1,\n  rate=2,  # @slider −5 5\n)", "rate", "2"],
  ["d = {\n  'rate': 2,  # @choice 1 2 None\n}", "rate", "2"],
  ["s = '''\n'''; c = '#f00'  # @choice \"#f00\" '# @drag'", "c", "'#f00'"],
  ["p = (2, -1)  # @drag", "p", "(2, -1)"],
  [
    "p = [  # @drag axis=y\n  (0, 1),  # first\n  [2, 3],\n]",
    "p",
    "[  # @drag axis=y\n  (0, 1),  # first\n  [2, 3],\n]",
  ],
  ["p = ((0, 1),\n     (2, 3))  # @drag", "p", "((0, 1),\n     (2, 3))"],
]) {
  test(`a comment finds its literal: ${JSON.stringify(source)}`, () => {
    const control = only(source);
    assert.deepEqual([control.name, source.slice(control.from, control.to)], [name, literal]);
  });
}

for (const source of [
  "# rate = 0.5  # @slider 0 1",
  "x = 1  # @property is a decorator\ny = 2  #@param\nz = 3  # a @ b",
  's = """\nx = 1  # @slider 0 2\n"""',
  "s = 'it\\'s # @slider 0 1'",
  "s = 'unfinished # @slider 0 1",
]) {
  test(`other comments and strings are no controls: ${JSON.stringify(source)}`, () => {
    assert.deepEqual(annotations(source), []);
  });
}

/** An int or a float, as Python writes it. */
function pythonLiteral(random: Random): string {
  const limit = random.pick([9, 1e6]);
  if (random.chance()) return String(random.integer(-limit, limit));
  return random.float(-limit, limit).toFixed(random.integer(1, 3));
}

test("no string hides or forges a control", () =>
  forAll((random) => {
    const text = random.text(12, ["# @slider 0 1", "'", '"', '"""', "\\", "\n", "x = 1 ", "é"]);
    const quote = random.pick(["'", '"']);
    const escaped = text.replaceAll("\\", "\\\\").replaceAll("\n", "\\n").replaceAll(quote, `\\${quote}`);
    const [string, value] = [quote + escaped + quote, pythonLiteral(random)];
    const source = `before = ${string}\nx = ${value}  # @slider -1e6 1e6\nafter = ${string}`;
    const { name, literal } = only<Slider>(source);
    assert.deepEqual([name, literal.value], ["x", Number(value)], source);
  }));

test("a drag rewrites one coordinate tidily", () =>
  forAll((random) => {
    const points = random.list(1, 4, () => [pythonLiteral(random), pythonLiteral(random)]);
    const [y, step] = [random.float(-99, 99), random.pick([1, 0.1])];
    const sourceOf = (listed: string[][]) =>
      `p = [\n${listed.map(([x, y]) => `    (${x}, ${y}),  # note\n`).join("")}]  # @drag axis=y step=${step}`;
    let source = sourceOf(points);
    const drag = only<Drag>(source);
    for (const { from, to, insert } of movedPoint(drag, drag, 0, [5, y])) {
      assert.match(insert, /^-?\d+(\.\d)?$/);
      source = source.slice(0, from) + insert + source.slice(to);
    }
    const moved = /, (.*?)\)/.exec(source)?.[1] ?? "";
    assert.equal(source, sourceOf([[points[0][0], moved], ...points.slice(1)]));
    assert.ok(Math.abs(Number(moved) - y) <= step * 0.5001, `${moved} for ${y}`);
    const staysInt = !points[0][1].includes(".") && Number.isInteger(Number(moved));
    assert.equal(!moved.includes("."), staysInt, `${points[0][1]} became ${moved}`);
  }));

for (const [limits, among] of Object.entries({
  "1e-4 1": [1e-4, 0.001, 0.05, 0.2, 1],
  "1 500": [1, 2, 100, 500],
})) {
  test(`a log slider stops at round values: ${limits}`, () => {
    const stops = logStops(only<Slider>(`x = 1  # @slider ${limits} log`));
    assert.deepEqual(
      stops,
      [...new Set(stops)].sort((a, b) => a - b),
    );
    assert.deepEqual(
      among.filter((value) => !stops.includes(value)),
      [],
    );
    assert.deepEqual(
      stops.map((stop) => Number(stop.toPrecision(2))),
      stops,
    );
  });
}
