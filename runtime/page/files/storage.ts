// Keeps the learner's files for the next visit. Their contents are in IndexedDB, since localStorage is too small.

import { createStore, del, get, set } from "idb-keyval";
import type { OwnFile, OwnFiles } from "./own";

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
  const stored = await attempt(() => get<OwnFile>(key, contents));
  return stored?.stamp === stamp ? stored.base64 : undefined;
}

export function sizeOf({ stamp }: OwnFile): number {
  return Number.parseInt(stamp, 10) || 0;
}

export async function keepFile(own: OwnFiles, name: string, size: number, base64: string): Promise<void> {
  const stamp = `${size} ${Math.random().toString(36).slice(2)}`;
  const store = () => set(own.prefix + name, { stamp, base64 }, contents).then(() => true);
  // The content goes first, since other tabs read it as soon as it is listed.
  const stored = own.list.trouble !== "blocked" && (await attempt(store));
  own.list.put(name, stamp);
  const saved = stored && !own.list.trouble;
  own.files.set(name, { stamp, base64, trouble: saved ? undefined : "unsaved" });
  own.relist();
  // What is not listed could never be removed.
  if (!saved) await dropContent(own, name);
}

export async function removeFile(own: OwnFiles, name: string): Promise<void> {
  await dropContent(own, name);
  own.list.put(name, null);
  own.relist();
}

async function dropContent(own: OwnFiles, name: string): Promise<void> {
  if (own.list.trouble !== "blocked") await attempt(() => del(own.prefix + name, contents));
}
