// An LMS, a computer and a learner's tab, in memory, for playing sessions without a browser.

import assert from "node:assert/strict";
import { type Api, Connection, type Edition } from "../../runtime/page/lms/connection";
import type { Computer, Store } from "../../runtime/page/lms/local-copy";
import { Session } from "../../runtime/page/lms/session";
import type { PackageSpec } from "../../runtime/page/lms/spec";
import { bestOf, parseKey, parseRecord, recordKey } from "../../runtime/page/storage/saved-work/records";
import { Random } from "./random";

/**
 * What a commit posts: all that the session was given or has set, or what was set since the last commit that
 * succeeded, or, as in Moodle's 1.2 player, what differs from the last request, whether or not that arrived.
 */
export type Posting = "whole record" | "values set" | "values changed";

export const PASS_MARK = 75;

export class MockLms {
  /** What the server holds. */
  held: Record<string, string> = {};
  /** Faults of the package. They are not thrown, since a connection swallows errors. */
  readonly complaints: string[] = [];

  constructor(
    readonly edition: Edition,
    readonly posting: Posting,
  ) {}

  get score(): number | undefined {
    const raw = this.held[this.edition === "1.2" ? "cmi.core.score.raw" : "cmi.score.raw"];
    return raw === undefined ? undefined : Number(raw);
  }

  get status(): string | undefined {
    return this.held[this.edition === "1.2" ? "cmi.core.lesson_status" : "cmi.success_status"];
  }

  /** Another LMS that holds the same, for a look that changes nothing here. */
  copy(): MockLms {
    return Object.assign(new MockLms(this.edition, this.posting), { held: { ...this.held } });
  }

  /** The player of one session. `reaches` is asked whether each request arrives. */
  api(reaches: () => boolean): Api {
    const older = this.edition === "1.2";
    const unset = older
      ? { "cmi.core.lesson_status": "not attempted" }
      : { "cmi.success_status": "unknown", "cmi.completion_status": "unknown" };
    const cache: Record<string, string> = { ...unset, ...this.held };
    let requested = { ...cache };
    const unsent = new Set<string>();
    let finished = false;

    const commit = () => {
      const names = {
        "whole record": () => Object.keys(cache),
        "values set": () => [...unsent],
        "values changed": () => Object.keys(cache).filter((name) => cache[name] !== requested[name]),
      }[this.posting]();
      requested = { ...cache };
      if (!reaches()) return false;
      if (this.posting === "whole record") this.held = {};
      for (const name of names) this.held[name] = cache[name];
      unsent.clear();
      return true;
    };
    const methods = {
      Initialize: () => true,
      GetLastError: () => 0,
      GetValue: (name: string) => cache[name] ?? "",
      SetValue: (name: string, value: string) => {
        if (finished) this.complaints.push(`${name} was set after the finish`);
        if (value.length > (older ? 4096 : 64_000)) this.complaints.push(`${name} is too long`);
        // Moodle keeps a score as a number, so another spelling of it is no change.
        cache[name] = name.includes(".score.") ? String(Number(value)) : value;
        unsent.add(name);
        return true;
      },
      Commit: commit,
      [older ? "Finish" : "Terminate"]: () => {
        finished = commit();
        return finished;
      },
    };
    return Object.fromEntries(
      Object.entries(methods).map(([name, call]) => [(older ? "LMS" : "") + name, call]),
    );
  }
}

let computers = 0;

export class MockComputer implements Computer {
  online = true;
  /** As localStorage, below the learner's prefix. */
  readonly storage = new Map<string, string>();
  private readonly generator = new Random(++computers);

  constructor(readonly now: () => number = () => 1_800_000_000_000) {}

  random(): number {
    return this.generator.fraction();
  }

  store(name: string): Store {
    const prefix = `${name}/`;
    const { storage } = this;
    return {
      keys: () =>
        [...storage.keys()].flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : [])),
      get: (key) => storage.get(prefix + key) ?? null,
      put: (key, value) => (value === null ? storage.delete(prefix + key) : storage.set(prefix + key, value)),
      trouble: undefined,
    };
  }

  /** The code on the recovery list. */
  get recovery(): string[] {
    const records = this.store("work");
    const spares = records.keys().filter((key) => parseKey(key)?.kind === "spare");
    return spares.map((key) => JSON.parse(records.get(key) ?? "").source);
  }
}

/** A package of one lesson, named "first". */
export function packageOf(edition: Edition, ids: string[]): PackageSpec {
  const page = { title: "First", url: "first.html", bookmark: "first", code: "page01", cells: {} };
  const exercises = ids.map((id) => ({ lesson: "first", id, code: id.padEnd(6, "_"), name: `first.${id}` }));
  return { edition, identifier: "course", pages: [page], exercises };
}

/** A launched package, used as its lesson uses it. Only the launch saves by itself. */
export class Tab {
  readonly session: Session;

  constructor(
    lms: MockLms,
    readonly computer: MockComputer,
    spec: PackageSpec,
    private readonly lesson = "first",
  ) {
    const api = lms.api(() => computer.online);
    this.session = new Session(spec, PASS_MARK, new Connection(lms.edition, api), computer);
    this.session.open(spec.pages[0]);
    this.save();
    assert.deepEqual(lms.complaints, []);
  }

  /** Undefined while the cell shows its starter. */
  code(cell: string): string | undefined {
    return parseRecord("draft", this.session.local.records.get(this.key("draft", cell)))?.source;
  }

  result(cell: string) {
    return parseRecord("result", this.session.local.records.get(this.key("result", cell)));
  }

  edit(cell: string, source: string, controlsOnly?: true): this {
    const draft = {
      source,
      base: "starter",
      time: Math.floor(this.computer.now() / 1000),
      label: cell,
      controlsOnly,
    };
    this.session.local.put(this.key("draft", cell), JSON.stringify(draft));
    return this;
  }

  reset(cell: string): this {
    this.session.local.put(this.key("draft", cell), null);
    return this;
  }

  check(cell: string, passed: boolean, answer = passed ? "right" : "wrong"): this {
    const held = this.result(cell);
    const result = bestOf(held, { passed, answer, attempts: (held?.attempts ?? 0) + 1 });
    this.session.local.put(this.key("result", cell), JSON.stringify(result));
    return this;
  }

  save(): this {
    this.session.save(0);
    return this;
  }

  close(): this {
    this.session.close(0);
    return this;
  }

  private key(kind: "draft" | "result", name: string): string {
    return recordKey({ kind, lesson: this.lesson, name });
  }
}
