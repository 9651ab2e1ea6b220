/** Uniform on [0, 1). Live games pass a source backed by `crypto`; seeds are for simulation and search. */
export type Random = () => number;

function scramble(word: number): number {
  const a = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return (b ^ (b >>> 16)) >>> 0;
}

/** One 32-bit seed from several parts, so that each use of chance can have a stream of its own. */
export function seedFrom(...parts: readonly (number | string)[]): number {
  let hash = 0x9e3779b9;
  for (const char of parts.join('\n')) hash = scramble(hash + char.charCodeAt(0) + 0x9e3779b9);
  return hash;
}

/** A Weyl sequence through MurmurHash3's finaliser. */
export function seeded(seed: number): Random {
  let state = scramble(seed >>> 0);
  return () => {
    state = (state + 0x9e3779b9) >>> 0;
    return scramble(state) / 2 ** 32;
  };
}

export function pick<T>(random: Random, items: readonly T[]): T {
  const item = items[Math.floor(random() * items.length)];
  if (item === undefined) throw new RangeError('Cannot pick from an empty list.');
  return item;
}

export function shuffled<T>(random: Random, items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

/** A standard normal draw (Box and Muller). */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}
