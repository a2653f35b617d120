// The same generator as shared/internal/random: xoshiro128**, which needs no BigInt.

/** A stream of numbers. Rules copy it before they draw, so that an earlier state stays as it was. */
export type Source = [number, number, number, number];

/** Starts the stream of a board's seed, 32 hex digits. A missing seed reads as all zeros. */
export function seeded(seed = ""): Source {
  const word = (index: number) => Number.parseInt(seed.slice(index * 8, index * 8 + 8) || "0", 16);
  return [(word(0) ^ 0x9e3779b9) | 1, word(1) ^ 0x243f6a88, word(2) ^ 0xb7e15162, word(3) ^ 0x6a09e667];
}

const rotate = (x: number, by: number) => (x << by) | (x >>> (32 - by));

function next(s: Source): number {
  const out = Math.imul(rotate(Math.imul(s[1], 5), 7), 9) >>> 0;
  const shifted = s[1] << 9;
  s[2] ^= s[0];
  s[3] ^= s[1];
  s[1] ^= s[2];
  s[0] ^= s[3];
  s[2] ^= shifted;
  s[3] = rotate(s[3], 11);
  return out;
}

/** Returns each of 0 to n - 1 with equal chance. */
export function below(source: Source, n: number): number {
  for (;;) {
    // The lowest 2^32 mod n numbers would favour small results.
    const x = next(source);
    if (x >= 2 ** 32 % n) return x % n;
  }
}

/** Shuffles in place (Fisher–Yates), and returns the items. */
export function shuffle<T>(source: Source, items: T[]): T[] {
  for (let i = items.length - 1; i > 0; i--) {
    const j = below(source, i + 1);
    [items[i], items[j]] = [items[j] as T, items[i] as T];
  }
  return items;
}
