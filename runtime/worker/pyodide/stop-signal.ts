// Reaches running Python without SharedArrayBuffer. Python reads index 0 of this object between
// instructions. The page revokes a blob URL to mean Stop, which a synchronous request can see.

import type { Booted } from "./boot";
import { addressOf } from "./emscripten";

const SIGINT = 2;
const SIGUSR1 = 10;
const TICK_MS = 25;
/** A probe takes about 4 ms, and Stop must be heard within 200. */
const PROBE_MS = 150;
/** CPython looks here after 50 jumps or calls, which slows a tight loop by a tenth. There it waits for this many. */
const TIGHT_LOOP_STRIDE = 1000;

export class StopSignal {
  /** Undefined while nobody can press Stop, and once it has been heard. */
  private stopUrl: string | undefined;
  private onStop: (() => void) | undefined;
  private nextTick = 0;
  private nextProbe = 0;
  private lastRead = 0;
  private readonly countdown: number;

  /** `liveUrl` is a blob URL that is never revoked. */
  constructor(
    private readonly booted: Booted,
    private readonly liveUrl: string,
  ) {
    booted.pyodide.setInterruptBuffer(this as unknown as Int32Array);
    this.countdown = addressOf("_Py_emscripten_signal_clock", booted.exports) >>> 2;
  }

  /** Sends Python ticks until `end`, and SIGINT once `stopUrl` is revoked. */
  begin(stopUrl: string, onStop: () => void): void {
    this.stopUrl = stopUrl;
    this.onStop = onStop;
    this.nextTick = Date.now() + TICK_MS;
    this.nextProbe = Date.now() + PROBE_MS;
  }

  end(): void {
    this.stopUrl = this.onStop = undefined;
  }

  /** Stop also comes as a message, which arrives whenever Python is waiting rather than working. */
  heardStop(): void {
    this.stopUrl = undefined;
  }

  get 0(): number {
    if (!this.onStop) return 0;
    const now = Date.now();
    if (now === this.lastRead) this.booted.emscripten.HEAP32[this.countdown] = TIGHT_LOOP_STRIDE;
    this.lastRead = now;
    if (now < this.nextTick) return 0;
    this.nextTick = now + TICK_MS;
    if (!this.stopUrl || now < this.nextProbe) return SIGUSR1;
    this.nextProbe = now + PROBE_MS;
    if (isReadable(this.stopUrl)) return SIGUSR1;
    this.stopUrl = undefined;
    // From file:// some browsers read no blob URL at all; the page then replaces the worker instead.
    if (!isReadable(this.liveUrl)) return SIGUSR1;
    this.onStop();
    return SIGINT;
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
