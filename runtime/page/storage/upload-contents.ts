// The contents of the learner's files. They are in IndexedDB, since localStorage is too small.

import { createStore, del, get, set } from "idb-keyval";

/** `stamp` is that of the file's entry in the list, which this content belongs to. */
interface Content {
  stamp: string;
  base64: string;
}

/** Some browsers never answer when their storage is locked. */
const PATIENCE_MS = 10_000;

const contents = createStore("livelesson-files-1", "contents");

/** Undefined if storage refuses or stays silent. */
async function attempt<Answer>(ask: () => Promise<Answer>): Promise<Answer | undefined> {
  try {
    return await Promise.race([ask(), new Promise<undefined>((giveUp) => setTimeout(giveUp, PATIENCE_MS))]);
  } catch {
    return undefined;
  }
}

export async function storedContent(key: string, stamp: string): Promise<string | undefined> {
  const stored = await attempt(() => get<Content>(key, contents));
  return stored?.stamp === stamp ? stored.base64 : undefined;
}

/** True if it was stored. */
export function storeContent(key: string, content: Content): Promise<boolean | undefined> {
  return attempt(() => set(key, content, contents).then(() => true));
}

export function deleteContent(key: string): Promise<void> {
  return attempt(() => del(key, contents));
}
