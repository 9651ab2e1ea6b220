/** How simulated people behave. The rates are the published ones of Zhu et al., arXiv 2602.12089. */

import type { Random } from '../base/random.js';
import type { Preference } from '../classroom/record.js';
import type { Help } from '../table/options.js';

export const USE_RATES: Readonly<Record<Help, { readonly offer: number; readonly answer: number }>> = {
  advisor: { offer: 0.55, answer: 0.29 },
  coach: { offer: 0.43, answer: 0.27 },
  delegate: { offer: 0.49, answer: 0.26 },
  // The paper had no hints, so we assume the Advisor's rates, and below the Coach's share of votes.
  hint: { offer: 0.55, answer: 0.29 },
};

export const FOLLOWS_ADVISOR = 0.706;
export const KEEPS_AFTER_COACHING = { offer: 0.695, answer: 0.96 } as const;

const PREFERRED: Readonly<Record<Preference, number>> = {
  advisor: 0.44,
  coach: 0.152,
  delegate: 0.193,
  hint: 0.152,
  none: 0.214,
};

export function drawPreference(random: Random, offered: readonly Preference[]): Preference {
  let left = random() * offered.reduce((sum, each) => sum + PREFERRED[each], 0);
  for (const each of offered) {
    left -= PREFERRED[each];
    if (left < 0) return each;
  }
  return 'none';
}

/** A person's liking for AI, from 0.2 to 1.8, scales their rates. It is our assumption, so that some rarely use it. */
export function drawAppetite(random: Random): number {
  return 0.2 + 1.6 * random();
}
