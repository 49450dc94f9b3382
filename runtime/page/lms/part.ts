// The launch page of a SCORM package. It never navigates, so it holds the connection while lessons come and go.

import { element } from "../dom";
import { text } from "../text";
import { parseKey } from "../work/records";
import { Attempt } from "./attempt";
import { Bar } from "./bar";
import { LESSON_FRAME, type PackagePage, type PackageSpec } from "./spec";

/** A commit blocks the page, so typing has to pause first. */
const PAUSE = 2000;
const HEARTBEAT = 60_000;

class Launch {
  private readonly attempt: Attempt;
  private readonly bar: Bar;
  private readonly frame = element("iframe", { name: LESSON_FRAME, title: text("lms.lesson") });
  private readonly main = element("main", {}, this.frame);
  private readonly ended = new AbortController();
  private readonly visibleTime = stopwatch();
  private saving = Promise.resolve();
  private soon?: ReturnType<typeof setTimeout>;
  private pause?: ReturnType<typeof setTimeout>;

  constructor(private readonly spec: PackageSpec) {
    this.attempt = new Attempt(spec);
    this.bar = new Bar(spec, this.attempt, {
      show: (page) => this.show(page),
      save: () => this.save(),
      exit: () => this.exit(),
    });
  }

  async begin(place: HTMLElement): Promise<void> {
    const { shelf, owner } = this.attempt.locker;
    await this.attempt.restore();
    window.livelessonShelf = {
      keys: () => shelf.keys(),
      get: (key) => shelf.get(key),
      set: (key, value) => this.keep(key, value),
      remove: (key) => this.keep(key, null),
      owner,
    };
    const { signal } = this.ended;
    const heartbeat = setInterval(() => document.hidden || this.save(), HEARTBEAT);
    signal.addEventListener("abort", () => clearInterval(heartbeat));
    document.addEventListener("visibilitychange", () => document.hidden && this.save(), { signal });
    addEventListener("pagehide", () => this.abandon(), { signal });
    // The session ended when the page was left, so a page brought back from the browser's cache needs a new one.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    place.replaceChildren(this.bar.element, this.main);
    this.frame.addEventListener("load", () => this.arrived());
    const asked = this.spec.pages.find(({ url }) => `#${url}` === location.hash);
    this.show(asked ?? this.attempt.resumeAt ?? this.spec.pages[0]);
    this.send();
  }

  private keep(key: string, value: string | null): void {
    this.attempt.locker.shelf.put(key, value);
    if (parseKey(key)?.kind === "result") {
      // After the lesson has shown its feedback, and once for a whole import.
      clearTimeout(this.soon);
      this.soon = setTimeout(() => this.send());
    }
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.save(), PAUSE);
  }

  private show(page: PackagePage): void {
    this.frame.contentWindow?.location.replace(new URL(page.url, location.href));
    this.bar.mark(page);
    this.attempt.open(page);
  }

  /** The learner may also have followed a link. */
  private arrived(): void {
    const lesson = this.frame.contentDocument;
    if (!lesson || lesson.URL === "about:blank") return;
    const path = (address: string) => new URL(address, location.href).pathname;
    const page = this.spec.pages.find(({ url }) => path(url) === path(lesson.URL));
    this.bar.mark(page);
    if (page) this.attempt.open(page);
    followLook(lesson);
    this.save();
  }

  private send(): void {
    if (this.ended.signal.aborted) return;
    this.attempt.send(this.visibleTime());
    this.bar.update();
  }

  private save(): Promise<void> {
    clearTimeout(this.pause);
    this.saving = this.saving.then(() => this.attempt.pack()).finally(() => this.send());
    return this.saving;
  }

  private async exit(): Promise<void> {
    await this.save();
    if (this.ended.signal.aborted || this.attempt.failure === "refused") return;
    if (this.attempt.finish()) {
      this.ended.abort();
      const farewell = element(
        "p",
        { tabindex: -1 },
        text(this.attempt.failure ? "lms.closed" : "lms.saved"),
      );
      this.main.replaceChildren(farewell);
      this.bar.close();
      farewell.focus();
    } else {
      this.attempt.failure = "refused";
    }
    this.bar.update();
  }

  /** The browser may drop these last requests; only the time, and code typed a moment ago, depend on them. */
  private abandon(): void {
    this.send();
    this.ended.abort();
    this.attempt.lms.finish();
  }
}

/** Milliseconds for which the page has been visible. */
function stopwatch(): () => number {
  let [total, since, visible] = [0, performance.now(), !document.hidden];
  const read = () => {
    const now = performance.now();
    if (visible) total += now - since;
    [since, visible] = [now, !document.hidden];
    return total;
  };
  document.addEventListener("visibilitychange", read);
  return read;
}

function followLook(lesson: Document): void {
  const style = lesson.defaultView?.getComputedStyle(lesson.body);
  document.body.dataset.mdColorScheme = style?.colorScheme === "dark" ? "slate" : "default";
  document.body.style.fontFamily = style?.fontFamily ?? "";
  document.body.style.setProperty("--ll-surface", style?.getPropertyValue("--ll-surface") ?? "");
}

export function launch(place: HTMLElement): Promise<void> {
  return new Launch(JSON.parse(place.dataset.package ?? "")).begin(place);
}
