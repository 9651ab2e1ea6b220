import { type Estimate, holm } from './estimate.js';

export type Tested = Estimate & { readonly pHolm: number | null };

/** Corrects a family of estimates, and returns the look-up of a member. */
export function corrected<K>(keys: readonly K[], estimate: (key: K) => Estimate): (key: K) => Tested {
  const found = new Map(keys.map((key) => [key, estimate(key)]));
  const ps = holm([...found.values()].map(({ p }) => p));
  return (key) => ({ ...(found.get(key) ?? estimate(key)), pHolm: ps[keys.indexOf(key)] ?? null });
}
