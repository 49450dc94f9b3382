import { element } from "./dom";

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  // The browser reads the blob after the click returns.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Keeps a long name within the 255 bytes that file systems allow. */
const LONGEST_STEM = 60;

/** The words of a title, as a name that any file system takes. Empty if it has none. */
export function fileStem(title: string): string {
  const words = title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, LONGEST_STEM).join("");
}
