// A file that a cell wrote, offered for download.

import type { OutputEvent } from "../../protocol";
import { button, element } from "../core/dom";
import { download } from "../core/download";
import { readableSize } from "../core/file-size";
import { text } from "../core/text";

export function downloadButton({ name, data }: Extract<OutputEvent, { type: "file" }>): HTMLElement {
  const content = atob(data);
  function save(): void {
    const bytes = Uint8Array.from(content, (character) => character.charCodeAt(0));
    download(name.slice(name.lastIndexOf("/") + 1), bytes, "application/octet-stream");
  }
  const label = text("files.download", { name, size: readableSize(content.length) });
  return element("p", { class: "ll-file" }, button(label, save, { "data-icon": "download" }));
}
