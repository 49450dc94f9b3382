import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateRawSync } from "node:zlib";
import type { Entry } from "../../runtime/page/lms/merge";
import {
  packEntries,
  readSuspendData,
  unpackEntries,
  writeHeader,
} from "../../runtime/page/lms/suspend-data";
import { forAll, Random } from "./random";

const draft = (name: string | number, source: string): [string, Entry] => [
  `1/draft/lesson/${name}`,
  { record: { source, base: "starter", time: 1 }, version: [["home", 1000]] },
];
const noise = (length: number, random = new Random(length)) =>
  Array.from({ length }, () => random.pick([..."abcdefghijklmnopqrstuvwxyz0123456789"])).join("");

test("every mark, and each entry that was taken, comes back", () =>
  forAll((random) => {
    const codes = () => random.list(0, 10, () => random.list(6, 6, () => random.pick([..."aX0-_"])).join(""));
    const marks = { score: random.pick([undefined, 0, 33.33, 100]), passed: codes(), tried: codes() };
    const entries = random.list(0, 8, (index): [string, Entry] => {
      const [key, entry] = draft(index, random.text(200));
      return [key, random.pick([entry, { ...entry, record: undefined }, { ...entry, version: undefined }])];
    });
    const limit = random.integer(140, 700);
    const header = writeHeader("abcd", marks, limit);
    const { packed, keys } = packEntries(entries, limit - header.length);
    assert.match(header + packed, new RegExp(`^[!-~]{1,${limit}}$`));
    assert.deepEqual(readSuspendData(header + packed), { attempt: "abcd", marks, packed });
    assert.deepEqual(unpackEntries(packed), new Map(entries.filter(([key]) => keys.has(key))));
  }));

test("the entries are raw deflate of the JSON that the manual describes", () => {
  const { packed } = packEntries([draft("a", "é"), ["1/draft/lesson/b", { version: [["home", 5]] }]], 4096);
  assert.deepEqual(JSON.parse(inflateRawSync(Buffer.from(packed, "base64")).toString()), {
    "1/draft/lesson/a": { source: "é", base: "starter", time: 1, v: [["home", 1000]] },
    "1/draft/lesson/b": { v: [["home", 5]] },
  });
});

test("a long entry does not keep out short ones", () => {
  const { keys } = packEntries([draft("long", noise(9000)), draft("short", "x = 1")], 4096);
  assert.deepEqual([...keys], ["1/draft/lesson/short"]);
});

test("when marks overflow, those that were only tried go first", () => {
  const header = writeHeader("abcd", { score: 100, passed: ["passed"], tried: ["tried1", "tried2"] }, 30);
  assert.equal(header, "LL2-abcd:100:passed:tried1:");
});

test("entries that were cut short are known to be damaged", () => {
  const { packed } = packEntries([draft("a", noise(100))], 4096);
  for (let length = 1; length < packed.length - 4; length++) {
    assert.equal(unpackEntries(packed.slice(0, length)), undefined, `${length}`);
  }
});
