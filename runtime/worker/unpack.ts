import { ZSTDDecoder } from "zstddec";
import type { Asset } from "../protocol";

export type Bytes = Uint8Array<ArrayBuffer>;

const decoder = new ZSTDDecoder();
const started = decoder.init();

/** Undoes `pack` of site/livelesson/assets.py. Gives nothing if the bytes are damaged. */
export async function unpack(packed: Bytes | undefined, asset: Asset): Promise<Bytes | undefined> {
  if (!packed) return undefined;
  await started;
  // The decoder shows a fault, such as a wrong checksum, only by the length of its result.
  const bytes = decoder.decode(packed, asset.unpackedSize) as Bytes;
  return bytes.length === asset.unpackedSize ? bytes : undefined;
}
