import type { Asset } from "../protocol";
import { download, LoadError } from "./download";
import { keep, recall } from "./kept";
import { type Start, send } from "./messages";
import { type Bytes, unpack } from "./unpack";

/** The one way to an asset's bytes: the browser's kept copy, or else the site. */
export class Loader {
  usedKept = false;
  private progress = { expected: 0, received: 0, reported: 0 };
  private readonly unkept = new Map<string, Bytes>();
  private readonly underWay = new Map<string, Promise<Bytes>>();

  constructor(private readonly start: Start) {}

  /** A download waits for `turn`, to leave the whole line to something needed sooner. */
  load(asset: Asset, turn?: Promise<unknown>): Promise<Bytes> {
    if (this.underWay.size === 0) this.progress = { expected: 0, received: 0, reported: 0 };
    const loading =
      this.underWay.get(asset.path) ??
      this.obtain(asset, turn).finally(() => this.underWay.delete(asset.path));
    this.underWay.set(asset.path, loading);
    return loading;
  }

  async recall(key: string): Promise<Bytes | undefined> {
    const kept = this.unkept.get(key) ?? (this.start.useKept ? await recall(key) : undefined);
    this.usedKept ||= kept !== undefined;
    return kept;
  }

  keepLater(key: string, bytes: Bytes): void {
    this.unkept.set(key, bytes);
  }

  /** Keeps one file, to be called while no run is waiting. Returns whether there was one. */
  async keepNext(): Promise<boolean> {
    for (const [key, bytes] of this.unkept) {
      this.unkept.delete(key);
      await keep(key, bytes);
      return true;
    }
    return false;
  }

  private report(count: number): void {
    const progress = this.progress;
    progress.received += count;
    if (progress.received - progress.reported < progress.expected / 50) return;
    progress.reported = progress.received;
    send({ type: "progress", fraction: Math.min(1, progress.received / progress.expected) });
  }

  private async obtain(asset: Asset, turn?: Promise<unknown>): Promise<Bytes> {
    this.progress.expected += asset.size;
    const kept = await this.recall(asset.path);
    if (kept) return kept;
    await turn;
    const bytes = (await this.fromSite(asset, "default")) ?? (await this.fromSite(asset, "reload"));
    if (!bytes) throw new LoadError("damaged", asset);
    this.keepLater(asset.path, bytes);
    return bytes;
  }

  private async fromSite(asset: Asset, cache: RequestCache): Promise<Bytes | undefined> {
    const packed = await download(asset, this.start, cache, (count) => this.report(count));
    return packed && unpack(packed, asset);
  }
}
