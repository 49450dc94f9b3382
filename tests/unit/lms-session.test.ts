// lms-version-1.json is what the first release left in an LMS and in a browser. The same browser then lost the
// network, had its clock put back a month, and was used to edit one cell, reset another and pass a question.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection } from "../../runtime/page/lms/connection";
import { Session } from "../../runtime/page/lms/session";
import type { PackageSpec } from "../../runtime/page/lms/spec";
import { MockComputer, MockLms, PASS_MARK, packageOf, Tab } from "./lms-mock";
import version1 from "./lms-version-1.json";

const SENT = "answer = 6 * 7  # déjà vu 📈";
/** Two of these do not fit in 4,096 characters. */
const long = (seed: number) => Array.from({ length: 400 }, (_, n) => Math.sin(seed + n).toFixed(9)).join("");
const FIVE = packageOf("1.2", ["a", "b", "c", "d", "e"]);

function fromVersion1(stored: Record<string, string> = {}) {
  const lms = Object.assign(new MockLms("1.2", "values changed"), { held: { ...version1.lms } });
  return {
    lms,
    computer: computerWith(stored),
    open: (on: MockComputer) => new Tab(lms, on, version1.package as PackageSpec),
  };
}

function computerWith(stored: Record<string, string>): MockComputer {
  const computer = new MockComputer();
  for (const [key, value] of Object.entries(stored)) computer.storage.set(key.split("/ada/")[1], value);
  return computer;
}

for (const [where, stored] of Object.entries({ "a new computer": {}, "the same one": version1.browser })) {
  test(`version 1 opens whole on ${where}, and its code and answers go back as they came`, () => {
    const { lms, computer, open } = fromVersion1(stored);
    const tab = open(computer).close();
    assert.deepEqual([tab.code("double"), tab.code("scratch")], [SENT, "print('to be reset')"]);
    assert.deepEqual(tab.result("double"), { passed: true, answer: SENT, attempts: 1 });
    assert.deepEqual(tab.result("sign"), { passed: false, answer: "wrong", attempts: 1 });
    assert.deepEqual(tab.session.standing, { done: 2, total: 4, score: 50, complete: false });
    assert.deepEqual(computer.recovery, []);
    const data = lms.held["cmi.suspend_data"];
    assert.equal(data.replace(/^LL2-\w+/, "LL1"), version1.lms["cmi.suspend_data"]);
  });
}

test("an edit, a Reset and a pass that version 1 never sent reach the other computers", () => {
  const { lms, computer, open } = fromVersion1(version1.browserAfterOutage);
  for (const each of [computer, computerWith(version1.browser), new MockComputer(), computer]) {
    const tab = open(each).close();
    assert.deepEqual([tab.code("double"), tab.code("scratch")], ["answer = 42  # never sent", undefined]);
    assert.deepEqual(tab.result("sign"), { passed: true, answer: "right", attempts: 2 });
    assert.deepEqual([lms.score, lms.status], [75, "passed"]);
  }
});

test("a draft that version 1 had no space to store is not taken for a Reset", () => {
  const stored = Object.entries(version1.browser).filter(([key]) => !key.includes("/work/"));
  const { computer, open } = fromVersion1(Object.fromEntries(stored));
  assert.equal(open(computer).code("double"), SENT);
});

test("a version that was stored without its draft does not pass for the older draft's", () => {
  const [lms, computer] = [new MockLms("1.2", "values set"), new MockComputer()];
  const tab = new Tab(lms, computer, FIVE).edit("a", "z is older");
  const older = computer.storage.get("work/1/draft/first/a") ?? "";
  tab.edit("a", "newer").close();
  computer.storage.set("work/1/draft/first/a", older);
  assert.equal(new Tab(lms, computer, FIVE).code("a"), "newer");
});

test("clearing the browser's storage during a session leaves the LMS's copy whole", () => {
  const [lms, computer] = [new MockLms("1.2", "values set"), new MockComputer()];
  const tab = new Tab(lms, computer, FIVE).edit("a", "kept").check("a", true).save();
  computer.storage.clear();
  tab.edit("b", "later").close();
  const elsewhere = new Tab(lms, new MockComputer(), FIVE);
  assert.deepEqual([elsewhere.code("a"), elsewhere.code("b"), lms.score], ["kept", "later", 20]);
});

test("a pass that was overwritten is put back even after exercises are added", () => {
  const [lms, home] = [new MockLms("1.2", "whole record"), new MockComputer()];
  const stale = new Tab(lms, new MockComputer(), FIVE);
  new Tab(lms, home, FIVE).check("a", true).check("b", true).check("c", true).check("d", true).close();
  stale.close();
  assert.equal(lms.score, undefined);
  new Tab(lms, home, packageOf("1.2", ["a", "b", "c", "d", "e", "f"]));
  assert.deepEqual([lms.score, lms.status], [80, "passed"]);
});

test("a score does not follow the learner to another activity with other exercises", () => {
  const computer = new MockComputer();
  new Tab(new MockLms("1.2", "values set"), computer, packageOf("1.2", ["old"])).check("old", true).close();
  const next = new MockLms("1.2", "values set");
  new Tab(next, computer, FIVE).close();
  assert.deepEqual([next.score, next.status], [undefined, "incomplete"]);
});

test("a completed course with no exercises stays so when a page is added", () => {
  const [lms, spec] = [new MockLms("1.2", "values set"), packageOf("1.2", [])];
  new Tab(lms, new MockComputer(), spec).close();
  new Tab(lms, new MockComputer(), { ...spec, pages: [...spec.pages, { ...spec.pages[0], code: "page02" }] });
  assert.equal(lms.status, "completed");
});

test("the newest code has the first claim to space, though an earlier clock was fast", () => {
  const lms = new MockLms("1.2", "values set");
  new Tab(lms, new MockComputer(() => 9e12), FIVE).edit("a", long(1000)).close();
  const tab = new Tab(lms, new MockComputer(), FIVE).edit("b", long(2000)).close();
  assert.deepEqual(
    tab.session.leftBehind.map(([key]) => key),
    ["1/draft/first/a"],
  );
});

test("moved controls claim space after typed code, and are not worth recovering", () => {
  const [lms, school] = [new MockLms("1.2", "values set"), new MockComputer(() => 1000)];
  new Tab(lms.copy(), school, FIVE).edit("notes", "slope = 2", true);
  const tab = new Tab(lms, new MockComputer(), FIVE)
    .edit("notes", long(1000))
    .edit("chart", long(2000), true);
  assert.deepEqual(
    tab.close().session.leftBehind.map(([key]) => key),
    ["1/draft/first/chart"],
  );
  assert.equal(new Tab(lms, school, FIVE).code("notes"), long(1000));
  assert.deepEqual(school.recovery, []);
});

test("however the requests of a retry fail, no placeholder is left in the LMS", () => {
  for (let pattern = 0; pattern < 2 ** 6; pattern++) {
    const [lms, computer] = [new MockLms("1.2", "values changed"), new MockComputer()];
    const arrives = [true, false, ...[0, 1, 2, 3, 4, 5].map((bit) => Boolean((pattern >> bit) & 1))];
    const api = lms.api(() => arrives.shift() ?? true);
    const session = new Session(packageOf("1.2", ["a"]), PASS_MARK, new Connection("1.2", api), computer);
    session.save(0);
    session.local.put("1/result/first/a", '{"passed":true,"answer":"right","attempts":1}');
    do {
      session.save(0);
    } while (session.failure);
    const names = [
      "core.score.min",
      "core.score.max",
      "core.score.raw",
      "core.lesson_status",
      "objectives.0.id",
    ];
    assert.deepEqual(
      names.map((name) => lms.held[`cmi.${name}`]),
      ["0", "100", "100", "passed", "first.a"],
    );
    assert.doesNotMatch(lms.held["cmi.suspend_data"], / /);
  }
});
