// Reaches running Python without SharedArrayBuffer. Python reads index 0 of this object between
// instructions. The page revokes a blob URL to mean Stop, which a synchronous request can see.

import type { Booted } from "./boot";
import { addressOf } from "./linking";

const SIGINT = 2;
const SIGUSR1 = 10;
const TICK_MS = 25;
/** A probe takes about 4 ms, and Stop must be heard within 200. */
const PROBE_MS = 150;
/** CPython looks here after 50 jumps or calls, which slows a tight loop by a tenth. There it waits for this many. */
const TIGHT_LOOP_STRIDE = 1000;

export class Signals {
  stopped = new Promise<void>(() => {});
  private announceStop = () => {};
  private stopUrl: string | undefined;
  private running = false;
  private nextTick = 0;
  private nextProbe = 0;
  private lastRead = 0;
  private lengthenStride = () => {};

  constructor(private readonly liveUrl: string) {}

  attach({ pyodide, emscripten, exports }: Booted): void {
    pyodide.setInterruptBuffer(this as unknown as Int32Array);
    const countdown = addressOf("_Py_emscripten_signal_clock", exports) >>> 2;
    this.lengthenStride = () => {
      emscripten.HEAP32[countdown] = TIGHT_LOOP_STRIDE;
    };
  }

  expect(stopUrl: string): void {
    this.stopUrl = stopUrl;
    this.stopped = new Promise((resolve) => {
      this.announceStop = resolve;
    });
  }

  /** False if the request that was expected has been stopped already. */
  begin(): boolean {
    this.nextTick = Date.now() + TICK_MS;
    this.nextProbe = Date.now() + PROBE_MS;
    this.running = this.stopUrl !== undefined;
    return this.running;
  }

  end(): void {
    this.running = false;
  }

  /** Stop also comes as a message, which arrives whenever Python is waiting rather than working. */
  stop(): void {
    this.stopUrl = undefined;
    this.announceStop();
  }

  get 0(): number {
    if (!this.running) return 0;
    const now = Date.now();
    if (now === this.lastRead) this.lengthenStride();
    this.lastRead = now;
    if (now < this.nextTick) return 0;
    this.nextTick = now + TICK_MS;
    if (!this.stopUrl || now < this.nextProbe) return SIGUSR1;
    this.nextProbe = now + PROBE_MS;
    if (isReadable(this.stopUrl)) return SIGUSR1;
    this.stopUrl = undefined;
    // From file:// some browsers read no blob URL at all; the page then replaces the worker instead.
    return isReadable(this.liveUrl) ? SIGINT : SIGUSR1;
  }

  set 0(_cleared: number) {}
}

function isReadable(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
