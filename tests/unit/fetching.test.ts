import assert from "node:assert/strict";
import { test } from "node:test";
import { Fetcher } from "../../runtime/worker/running/fetching";
import type { FetchWait } from "../../runtime/worker/running/steps";

const wait = (id: string): FetchWait => ({
  type: "fetch",
  id,
  method: "GET",
  url: "",
  headers: [],
  body: "",
  timeout: 9,
});

test("between runs, recent responses are kept, and failures and old ones are not", async ({ mock }) => {
  const bodies = { old: new Uint8Array(15e6), large: new Uint8Array(15e6), broken: undefined, small: "1" };
  const fetcher = new Fetcher();
  for (const [id, body] of Object.entries(bodies)) {
    const broken = new ReadableStream({ pull: (stream) => stream.error() });
    mock.method(globalThis, "fetch", async () => new Response(body ?? broken));
    await fetcher.fetch(wait(id), new AbortController().signal);
  }
  assert.deepEqual(fetcher.known(wait("broken")), { result: { failure: "cut" } });
  fetcher.trim();
  assert.deepEqual(
    Object.keys(bodies).filter((id) => fetcher.known(wait(id))),
    ["large", "small"],
  );
});
