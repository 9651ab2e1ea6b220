/** What `chiptable power` prints. */
import { ASSUMED_PAY, likelyPay } from '../../analysis/power/cost.js';
import type { Design } from '../../analysis/power/design.js';
import { ALPHA, type Plant, STUDIES, triosFor, WANTED_POWER } from '../../analysis/power/simulate.js';
import { ASSUMED_CORRELATION } from '../../analysis/power/spread.js';
import { outcomeName } from '../../analysis/study/plan.js';
import type { Protocol } from '../../classroom/protocol.js';
import type { Cents } from '../../game/chips.js';
import { count, dollars, percent } from '../format.js';

export interface PowerFacts extends Plant {
  readonly protocol: Protocol;
  readonly curve: readonly number[];
  /** A player's mean gain in a game. */
  readonly gain: Cents;
  /** The share of people expected to drop out. */
  readonly dropout: number;
  readonly pilot: { readonly trios: number; readonly simulated: boolean } | null;
}

const COMPARISONS: Readonly<Record<Design['compares'], string>> = {
  arms: 'one arm against the control',
  modeWithNone: 'one mode against the same trio’s games without AI',
  modes: 'one mode against another, within each trio',
};

const OTHER_POWERS = [0.5, 0.7, WANTED_POWER, 0.9];

function recruitment({ design, curve, dropout, protocol, gain }: PowerFacts, power: number) {
  const inArm = triosFor(curve, power);
  const recruited = Math.ceil(inArm / (1 - dropout) ** 3) * design.block;
  const cost = `$${Math.round((recruited * 3 * likelyPay(protocol, gain)) / 100).toLocaleString('en-GB')}`;
  return { inArm, trios: inArm * design.block, recruited, cost };
}

function sourceOf({ pilot, design, spread }: PowerFacts): string {
  if (pilot !== null) {
    const assumed = spread.correlation === null ? ' Each played one game, so the correlation is our assumption.' : '';
    const warning = pilot.simulated ? ' Its people were SIMULATED, and real people may vary more.' : '';
    return `They come from a pilot of ${count(pilot.trios, 'trio')}, and are taken as exact.${assumed}${warning}`;
  }
  return design.outcome.measure === 'surplus'
    ? `The first is published for people with ${design.colors} colours (arXiv 2509.09071). The second is our assumption. Use --pilot for your own.`
    : 'They follow from the published uptake of about half (arXiv 2602.12089), and our guess at how people differ. Use --pilot for your own.';
}

function assumptionsOf(facts: PowerFacts): string[] {
  const { design, spread, protocol, dropout, gain } = facts;
  const { pay } = protocol;
  const deviation = spread.deviation.toFixed(3);
  const correlation = (spread.correlation ?? ASSUMED_CORRELATION).toFixed(2);
  const holm =
    design.tests > 1 ? `, with Holm’s correction for ${design.tests} tests, of which only this has an effect` : '';
  return [
    `The test is two-sided at ${percent(ALPHA)}, and clustered by trio${holm}.`,
    `A game’s standard deviation is ${deviation}, and a trio’s games correlate ${correlation}. ${sourceOf(facts)}`,
    `Power is counted over ${STUDIES.toLocaleString('en-GB')} simulated studies with normal outcomes, so it is good to about one point.`,
    dropout === 0
      ? 'Nobody drops out or is excluded. Use --dropout to allow for it.'
      : `${percent(dropout)} of people drop out, and each loses their whole trio. All are paid in full.`,
    pay === null
      ? `The protocol sets no pay, so the cost takes ${dollars(ASSUMED_PAY.centsAnHour)} an hour and ${ASSUMED_PAY.minutesAGame} minutes a game.`
      : `Pay is ${dollars(pay.baseCents)}, plus ${pay.rate} times a mean gain of ${dollars(gain)} a game.`,
    'The cost leaves out a panel’s fees, waiting time, people who are never seated, and model calls.',
    ...(design.compares === 'modes'
      ? [
          'This does not size a test against the published base, whose own error no sample can shrink. Add none to modes for that.',
        ]
      : []),
    ...(design.compares !== 'arms' && protocol.order === 'fixed'
      ? ['The order is fixed, so practice would pass for the effect.']
      : []),
    ...(protocol.regroup || protocol.deals === 'shared'
      ? [
          'Trios are taken to stay together and to get deals of their own. This protocol differs, so the answer is rough.',
        ]
      : []),
  ];
}

export function powerText(facts: PowerFacts): string {
  const { design, effect, protocol, gain, curve } = facts;
  const { inArm, trios, recruited, cost } = recruitment(facts, WANTED_POWER);
  const perArm = design.block > 1 ? `, ${inArm} in each of ${design.block} arms` : '';
  const rows = OTHER_POWERS.filter((power) => triosFor(curve, power) < curve.length).map((power) => {
    const size = recruitment(facts, power);
    return [percent(power), size.trios, size.recruited * 3, size.cost];
  });
  return [
    `${percent(WANTED_POWER)} power needs ${count(trios, 'trio')}${perArm}.`,
    `Planted effect: ${effect} on ${outcomeName(design.outcome).toLowerCase()}, ${COMPARISONS[design.compares]}.`,
    `Likely cost: ${cost}, for ${count(recruited * 3, 'person', 'people')} at ${dollars(likelyPay(protocol, gain))} each.`,
    '',
    ...[['Power', 'Trios', 'People', 'Cost'], ...rows].map((cells) =>
      cells.map((cell, at) => String(cell).padStart(at === 0 ? 5 : 10)).join(''),
    ),
    '',
    'Assumptions',
    ...assumptionsOf(facts).map((line) => `- ${line}`),
    '',
  ].join('\n');
}
