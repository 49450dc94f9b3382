import type { Asset } from "../../protocol";
import { type Start, send } from "../messages";
import { readCached, writeCached } from "./cache";
import { download, LoadError } from "./download";
import { type Bytes, unpack } from "./unpack";

/** The one way to an asset's bytes: the browser's cached copy, or else the site. */
export class Loader {
  usedCache = false;
  private progress = { expected: 0, received: 0, reported: 0 };
  private readonly uncached = new Map<string, Bytes>();
  /** Each settles when its asset has no more need of the line. */
  private readonly arrivals = new Map<string, Promise<unknown>>();
  private readonly underWay = new Map<string, Promise<Bytes>>();

  constructor(private readonly start: Start) {}

  /** A download waits for that of `after`, to leave it the whole line. */
  load(asset: Asset, after?: Asset): Promise<Bytes> {
    if (this.underWay.size === 0) this.progress = { expected: 0, received: 0, reported: 0 };
    const loading =
      this.underWay.get(asset.path) ??
      this.obtain(asset, after).finally(() => this.underWay.delete(asset.path));
    this.underWay.set(asset.path, loading);
    return loading;
  }

  async readCached(key: string): Promise<Bytes | undefined> {
    const cached = this.uncached.get(key) ?? (this.start.useCache ? await readCached(key) : undefined);
    this.usedCache ||= cached !== undefined;
    return cached;
  }

  cacheLater(key: string, bytes: Bytes): void {
    this.uncached.set(key, bytes);
  }

  /** Caches one file, to be called while no run is waiting. Returns whether there was one. */
  async cacheNext(): Promise<boolean> {
    for (const [key, bytes] of this.uncached) {
      this.uncached.delete(key);
      await writeCached(key, bytes);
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

  private async obtain(asset: Asset, after?: Asset): Promise<Bytes> {
    this.progress.expected += asset.size;
    const lookup = this.readCached(asset.path);
    const downloading = lookup.then(async (cached) => {
      if (cached) return undefined;
      if (after) await this.arrivals.get(after.path);
      return this.download(asset, "default");
    });
    this.arrivals.set(
      asset.path,
      downloading.then(
        () => {},
        () => {},
      ),
    );
    const cached = await lookup;
    if (cached) return cached;
    const bytes =
      (await unpack(await downloading, asset)) ?? (await unpack(await this.download(asset, "reload"), asset));
    if (!bytes) throw new LoadError("damaged", asset);
    this.cacheLater(asset.path, bytes);
    return bytes;
  }

  private download(asset: Asset, cache: RequestCache): Promise<Bytes | undefined> {
    return download(asset, this.start, cache, (count) => this.report(count));
  }
}
