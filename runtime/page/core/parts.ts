import { site } from "./site";

const PATIENCE_MS = 60_000;
const loading = new Map<string, Promise<unknown>>();

/** Runs a classic script, the one kind that loads from a folder and into a sandboxed frame. */
export function loadScript(url: URL): Promise<void> {
  const script = document.createElement("script");
  return new Promise<void>((resolve, reject) => {
    script.src = url.href;
    script.onload = () => resolve();
    script.onerror = () => reject(new Error(`${url.href} could not be loaded`));
    document.head.append(script);
  }).finally(() => script.remove());
}

/** The exports of `NAME/part.ts`. After a failure, the next call tries again. */
export function loadPart<Exports>(name: string): Promise<Exports> {
  const part = loading.get(name) ?? fetchPart(name);
  loading.set(name, part);
  return part as Promise<Exports>;
}

async function fetchPart(name: string): Promise<unknown> {
  const url = new URL(site.runtime.parts[name], livelesson.folder);
  await Promise.race([
    loadScript(url).catch(() => {}),
    new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS)),
  ]);
  if (livelesson.parts[name]) return livelesson.parts[name];
  loading.delete(name);
  throw new Error(`${url.href} could not be loaded`);
}
