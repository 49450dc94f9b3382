// "Files": what the lesson's cells can open, and where the learner adds a file of their own.

import { openDialog } from "../core/dialog";
import { button, buttonRow, element, filePicker, quietButton } from "../core/dom";
import { readableSize } from "../core/file-size";
import { text } from "../core/text";
import type { Upload, Uploads } from "../storage/uploads";
import { keepFile, removeFile, sizeOf } from "./changes";

/** They all travel to Python with every run. */
const LARGEST_TOTAL = 20_000_000;

export function openFiles(uploadedFiles: Uploads, supplied: string[]): void {
  const list = element("ul", { class: "ll-files" });
  const outcome = element("p", { class: "ll-outcome", role: "status" });
  const picker = filePicker(true, addAll);
  const adder = button(text("files.add"), () => picker.click(), { class: "ll-button ll-primary" });

  function uploadRow([name, file]: [string, Upload]): HTMLElement {
    const remove = async () => {
      adder.focus();
      await removeFile(uploadedFiles, name);
      outcome.textContent = text("files.removed", { name });
    };
    const attributes = { "aria-label": text("files.remove_named", { name }) };
    const size = readableSize(sizeOf(file));
    const detail = file.trouble ? text(`files.size_${file.trouble}`, { size }) : size;
    return row(name, detail, quietButton(text("files.remove"), remove, attributes));
  }

  function showList(): void {
    list.replaceChildren(
      ...supplied
        .filter((name) => !uploadedFiles.files.has(name))
        .map((name) => row(name, text("files.supplied"))),
      ...[...uploadedFiles.files].map(uploadRow),
    );
  }

  async function addAll(files: File[]): Promise<void> {
    const messages = [];
    for (const file of files) messages.push(await add(uploadedFiles, file, supplied));
    outcome.textContent = messages.join(" ");
  }

  const help = element("p", {}, text("files.help"));
  const dialog = openDialog(text("files.title"), help, list, buttonRow(adder, picker), outcome);
  dialog.addEventListener("dragover", (event) => event.preventDefault());
  dialog.addEventListener("drop", (event) => {
    event.preventDefault();
    addAll([...(event.dataTransfer?.files ?? [])]);
  });
  uploadedFiles.addEventListener("change", showList);
  dialog.addEventListener("close", () => uploadedFiles.removeEventListener("change", showList));
  showList();
}

function row(name: string, detail: string, ...actions: HTMLElement[]): HTMLElement {
  return element("li", {}, element("code", {}, name), element("span", {}, detail), ...actions);
}

/** Says what became of the file. */
async function add(uploadedFiles: Uploads, file: File, supplied: string[]): Promise<string> {
  // macOS may store an accent apart from its letter; a keyboard types them as one.
  const name = file.name.normalize();
  const others = [...uploadedFiles.files].reduce(
    (sum, [other, kept]) => sum + (other === name ? 0 : sizeOf(kept)),
    0,
  );
  if (others + file.size > LARGEST_TOTAL)
    return text("files.too_large", { name, limit: readableSize(LARGEST_TOTAL) });
  if (supplied.some((path) => path.startsWith(`${name}/`))) return text("files.is_folder", { name });
  const base64 = await base64Of(file).catch(() => undefined);
  if (base64 === undefined) return text("files.unreadable", { name });
  await keepFile(uploadedFiles, name, file.size, base64);
  const values = { name, names: name, quoted: JSON.stringify(name) };
  const added = text(supplied.includes(name) ? "files.replaced" : "files.added", values);
  return uploadedFiles.files.get(name)?.trouble ? `${added} ${text("files.unsaved", values)}` : added;
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
