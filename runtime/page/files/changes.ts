// Adds a learner's file to the list and to storage, or takes it off both.

import { deleteContent, storeContent } from "./contents";
import type { OwnFile, OwnFiles } from "./own";

export function sizeOf({ stamp }: OwnFile): number {
  return Number.parseInt(stamp, 10) || 0;
}

export async function keepFile(own: OwnFiles, name: string, size: number, base64: string): Promise<void> {
  const stamp = `${size} ${Math.random().toString(36).slice(2)}`;
  // The content goes first, since other tabs read it as soon as it is listed.
  const stored = own.list.trouble !== "blocked" && (await storeContent(own.prefix + name, { stamp, base64 }));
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
  if (own.list.trouble !== "blocked") await deleteContent(own.prefix + name);
}
