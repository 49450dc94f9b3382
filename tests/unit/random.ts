// Property tests: a claim is checked on many made-up cases, which are the same on every run.

/** A source of pseudo-random values. One seed always gives one sequence. */
export class Random {
  constructor(private state: number) {}

  /** From 0 up to 1, without 1. This is the generator known as SplitMix32. */
  fraction(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }

  chance(probability = 0.5): boolean {
    return this.fraction() < probability;
  }

  /** Both limits are included. Faults gather at limits, so they come up more often than other values. */
  integer(low: number, high: number): number {
    if (this.chance(0.1)) return this.pick([low, high]);
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  /** As `integer`, for any number between the limits. */
  float(low: number, high: number): number {
    if (this.chance(0.1)) return this.pick([low, high]);
    return low + this.fraction() * (high - low);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.fraction() * items.length)];
  }

  list<Item>(fewest: number, most: number, item: (index: number) => Item): Item[] {
    return Array.from({ length: this.integer(fewest, most) }, (_, index) => item(index));
  }

  /** Up to `most` of the `pieces`, joined. By default they are characters that often break things. */
  text(most: number, pieces: readonly string[] = AWKWARD): string {
    return this.list(0, most, () => this.pick(pieces)).join("");
  }
}

const AWKWARD = [..."abXY019 \t\r\n\0\"'\\<>&#%,;:|{}éßİ−漢字ع\u0301\u00a0\u2028\ufeff😀"];

/** Calls `check` once for each seed from 1 to `runs`. A failure names its seed. */
export async function forAll(check: (random: Random) => unknown, runs = 200): Promise<void> {
  for (let seed = 1; seed <= runs; seed++) {
    try {
      await check(new Random(seed));
    } catch (cause) {
      throw new Error(`The property fails with new Random(${seed}).`, { cause });
    }
  }
}
