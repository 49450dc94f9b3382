// Makes a cell's HTTP requests, for runtime/kernel/compat/network/.

import type { Resources } from "../../protocol";
import { type Bytes, fromBase64 } from "../loading/unpack";
import type { FetchWait, WaitResult } from "./steps";

const LARGEST_BODY = 50_000_000;
const KEPT_BYTES = 20_000_000;
const KEPT_COUNT = 1000;

export interface Fetched {
  result: WaitResult;
  body?: Bytes;
}

/** The site's copy of what this request asks for. Libraries differ in which characters they escape. */
export function siteCopy({ addresses = {} }: Resources, { method, url }: FetchWait) {
  const plain = (address: string) => {
    try {
      return unescape(new URL(address).href.split("#")[0]);
    } catch {
      return address;
    }
  };
  if (method !== "GET" && method !== "HEAD") return undefined;
  return addresses[url] ?? Object.entries(addresses).find(([listed]) => plain(listed) === plain(url))?.[1];
}

/** Remembers recent responses, so that a cell which runs again from its journal sends nothing twice. */
export class Fetcher {
  private readonly recent = new Map<string, Fetched>();

  known(wait: FetchWait): Fetched | undefined {
    return this.recent.get(JSON.stringify(wait));
  }

  async fetch(wait: FetchWait, stop: AbortSignal): Promise<void> {
    const fetched = await request(wait, stop);
    if (!stop.aborted) this.recent.set(JSON.stringify(wait), fetched);
  }

  /** Between runs. What failed may then be tried again. */
  trim(): void {
    let room = KEPT_BYTES;
    for (const [key, { body }] of [...this.recent].reverse()) {
      room -= key.length + (body?.length ?? 0) + KEPT_BYTES / KEPT_COUNT;
      if (!body || room < 0) this.recent.delete(key);
    }
  }
}

async function request(wait: FetchWait, stop: AbortSignal): Promise<Fetched> {
  const aborter = new AbortController();
  let failure = "refused";
  let timer: ReturnType<typeof setTimeout> | undefined;
  const abort = () => aborter.abort();
  // As with a socket, the timeout is for silence, not for the whole response.
  const restartTimer = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      failure = "timeout";
      abort();
    }, wait.timeout * 1000);
  };
  stop.addEventListener("abort", abort);
  try {
    restartTimer();
    const response = await fetch(wait.url, {
      method: wait.method,
      headers: wait.headers,
      body: wait.body ? fromBase64(wait.body) : undefined,
      // Inside an LMS the page has the LMS's origin, and so the learner's session.
      credentials: "omit",
      referrerPolicy: "no-referrer",
      cache: "no-store",
      signal: aborter.signal,
    });
    failure = "cut";
    const chunks: Bytes[] = [];
    for (let size = 0, reader = response.body?.getReader(); reader; ) {
      restartTimer();
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value);
      size += value.length;
      if (size > LARGEST_BODY) return { result: { failure: "large" } };
    }
    const { status, statusText: reason, headers, url } = response;
    const body = new Uint8Array(await new Blob(chunks).arrayBuffer());
    return { result: { response: { status, reason, url, headers: [...headers], size: body.length } }, body };
  } catch {
    return { result: { failure: failure === "refused" && navigator.onLine === false ? "offline" : failure } };
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", abort);
    abort();
  }
}
