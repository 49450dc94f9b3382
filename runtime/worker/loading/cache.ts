// Unpacked assets and the memory snapshot, kept in the browser for the next visit.
// They can always be made again, so any failure here just means that nothing was kept.

import { createStore, delMany, entries, get, set } from "idb-keyval";
import type { Bytes } from "./unpack";

interface Entry {
  blocks: Blob;
  checksum: number;
  keptAt: number;
}

const BUDGET_BYTES = 200_000_000;
/** Some browsers never answer when their storage is locked. */
const PATIENCE_MS = 2000;

const store = createStore("livelesson-runtime-1", "files");

export async function readCached(key: string): Promise<Bytes | undefined> {
  try {
    const entry = await Promise.race([
      get<Entry>(key, store),
      new Promise<undefined>((giveUp) => setTimeout(giveUp, PATIENCE_MS)),
    ]);
    if (!entry) return undefined;
    const bytes = new Uint8Array(await entry.blocks.arrayBuffer());
    return checksum(bytes) === entry.checksum ? bytes : undefined;
  } catch {
    return undefined;
  }
}

export async function writeCached(key: string, bytes: Bytes): Promise<void> {
  try {
    await set(key, { blocks: new Blob([bytes]), checksum: checksum(bytes), keptAt: Date.now() }, store);
    await dropOldest();
  } catch {}
}

async function dropOldest(): Promise<void> {
  const newestFirst = (await entries<string, Entry>(store)).sort(([, a], [, b]) => b.keptAt - a.keptAt);
  let total = 0;
  const surplus = newestFirst.filter(([, entry]) => {
    total += entry.blocks.size;
    return total > BUDGET_BYTES;
  });
  await delMany(
    surplus.map(([key]) => key),
    store,
  );
}

/** Not `crypto.subtle`, which a page on plain http lacks. */
function checksum(bytes: Bytes): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let sum = bytes.length;
  for (let index = 0; index < words.length; index++) sum = (Math.imul(sum, 31) + words[index]) | 0;
  for (const byte of bytes.subarray(words.length * 4)) sum = (Math.imul(sum, 31) + byte) | 0;
  return sum;
}
