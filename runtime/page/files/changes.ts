// Adds a learner's file to the list and to storage, or takes it off both.

import { deleteContent, storeContent } from "../storage/upload-contents";
import type { Upload, Uploads } from "../storage/uploads";

export function sizeOf({ stamp }: Upload): number {
  return Number.parseInt(stamp, 10) || 0;
}

export async function keepFile(
  uploadedFiles: Uploads,
  name: string,
  size: number,
  base64: string,
): Promise<void> {
  const stamp = `${size} ${Math.random().toString(36).slice(2)}`;
  // The content goes first, since other tabs read it as soon as it is listed.
  const stored =
    uploadedFiles.list.trouble !== "blocked" &&
    (await storeContent(uploadedFiles.prefix + name, { stamp, base64 }));
  uploadedFiles.list.put(name, stamp);
  const saved = stored && !uploadedFiles.list.trouble;
  uploadedFiles.files.set(name, { stamp, base64, trouble: saved ? undefined : "unsaved" });
  uploadedFiles.relist();
  // What is not listed could never be removed.
  if (!saved) await dropContent(uploadedFiles, name);
}

export async function removeFile(uploadedFiles: Uploads, name: string): Promise<void> {
  await dropContent(uploadedFiles, name);
  uploadedFiles.list.put(name, null);
  uploadedFiles.relist();
}

async function dropContent(uploadedFiles: Uploads, name: string): Promise<void> {
  if (uploadedFiles.list.trouble !== "blocked") await deleteContent(uploadedFiles.prefix + name);
}
