/** What one participant is likely to be paid. */
import { seeded } from '../../base/random.js';
import type { Protocol } from '../../classroom/protocol.js';
import type { Cents, ColorCount } from '../../game/chips.js';
import { dealValues } from '../../game/deal.js';
import { optimumOf } from '../../game/optimum.js';
import { PUBLISHED_SURPLUS } from '../../game/published.js';
import { STANDARD_RULES } from '../../game/rule-set.js';

/** For a protocol that sets no pay. The study preset tells people that its three games take 45 minutes. */
export const ASSUMED_PAY = { centsAnHour: 1200, minutesAGame: 15 };
const DEALS = 400;

/** A third of the published people's share of the mean optimum. */
export function publishedGain(colors: ColorCount): Cents {
  const random = seeded(colors);
  const optima = Array.from({ length: DEALS }, () =>
    optimumOf(dealValues(random, colors, STANDARD_RULES), STANDARD_RULES),
  );
  return (PUBLISHED_SURPLUS.People[colors].mean * optima.reduce((sum, { gain }) => sum + gain, 0)) / DEALS / 3;
}

/** `gain` is a player's mean gain in a game, which is also what a game drawn at random is expected to pay. */
export function likelyPay({ pay, modes }: Protocol, gain: Cents): Cents {
  if (pay === null) return Math.round((ASSUMED_PAY.centsAnHour * ASSUMED_PAY.minutesAGame * modes.length) / 60);
  return pay.baseCents + Math.round(pay.rate * gain);
}
