import type { Regret } from '../../analysis/regret.js';
import type { Hindsight, Review } from '../../analysis/review.js';
import { type Block, bold, lines, note, text } from '../../chat/card.js';
import { amountOf, colorsOf } from '../../game/chips.js';
import { totalGain } from '../../game/score.js';
import { othersOf } from '../../game/seat.js';
import type { Names } from '../names.js';
import { colorName, counted, listed, money, percent, plainOffer, roughly, signedMoney } from '../words.js';

export function turnList(turns: readonly number[]): string {
  return `${turns.length === 1 ? 'turn' : 'turns'} ${listed(turns.map((turn) => String(turn + 1)))}`;
}

export function revealBlocks({ seat, values, gains, optimum, scaledSurplus }: Review, names: Names): Block[] {
  const seats = [seat, ...othersOf(seat)].flatMap((each) => [
    [bold(`${each === seat ? 'You' : names[each]}: ${signedMoney(gains[each])}`)],
    colorsOf(values[each])
      .filter((color) => color !== 'green')
      .map((color) => `${colorName(color, names)} ${money(amountOf(values[each], color))}`)
      .join(' · '),
  ]);
  const share =
    scaledSurplus === null
      ? text('On this deal no trade could help one of you without hurting another.')
      : text(
          `Together you made ${money(totalGain(gains))} of a possible ${money(optimum)}: `,
          bold(`${percent(scaledSurplus)} of the optimum`),
          '.',
        );
  return [lines(...seats), share];
}

const DEALS = { rich: 'A lucky deal', average: 'An average deal', poor: 'A thin deal' } as const;

function luckBlock({ luck, play, completed }: Review): Block {
  const { deal, par, typicalPar, plannerGain } = luck;
  const replayed =
    plannerGain !== null && completed ? ` In a replay by three bots, your seat made ${money(plannerGain)}.` : '';
  const played =
    play.loss === 0
      ? 'None of your moves was clearly behind the best.'
      : `Your moves gave up ${roughly(play.loss)} in expected gain.`;
  return lines(
    [bold('Luck and play')],
    `${DEALS[deal]}: your share of what was possible was ${money(par)}, where ${money(typicalPar)} is usual.${replayed}`,
    ...(play.judged > 0 ? [played] : []),
  );
}

/** It speaks of values only. What anyone answered, and why, is not here. */
function offerLine({ turn, offer, gain, partner, theirGain, opening }: Hindsight, names: Names): string {
  const outcome = (): string => {
    if (offer === null) return '';
    if (theirGain === null) return ' Nobody held enough to pay.';
    if (partner !== null)
      return ` ${names[partner]} ${theirGain < 0 ? 'lost' : 'made'} ${money(Math.abs(theirGain))} on it.`;
    return theirGain > 0
      ? ` It was worth up to ${money(theirGain)} to a taker.`
      : ' Nobody would have gained by taking it.';
  };
  const better = (): string => {
    if (opening === null) return partner === null ? ' No offer suited both sides.' : '';
    if (partner !== null && opening.gain <= gain) return ' You got all there was to get.';
    return ` ${plainOffer(opening.offer, names)} (${signedMoney(opening.gain)}) would have suited ${names[opening.taker]}.`;
  };
  return `Turn ${turn + 1}:${outcome()}${better()}`;
}

function regretLine({ turn, move, gain, type, better }: Regret): string[] {
  if (better === null) return [];
  const later = `${signedMoney(better.gain)} on turn ${better.turn + 1}`;
  if (type === 'forced') return [`Forced: what you spent on turn ${turn + 1} (${signedMoney(gain)}) blocked ${later}.`];
  if (move === 'decline') return [`Unforced: the ${signedMoney(gain)} declined on turn ${turn + 1} never came back.`];
  return [`Unforced: yes to ${signedMoney(gain)} on turn ${turn + 1}, but no to ${later}.`];
}

function regretBlocks({ regrets }: Review): Block[] {
  if (regrets.length === 0) return [];
  const clear = regrets.filter(({ type }) => type === 'none').map(({ turn }) => turn);
  const none = clear.length === 0 ? [] : [`No regret: ${turnList(clear)}.`];
  return [
    lines(
      [bold(`Regret, over ${counted(regrets.length, 'chance')} to profit`)],
      ...none,
      ...regrets.flatMap(regretLine),
    ),
  ];
}

export function hindsightBlocks(review: Review, names: Names): Block[] {
  const offers = review.hindsight.map((each) => offerLine(each, names));
  return [
    ...revealBlocks(review, names),
    luckBlock(review),
    ...(offers.length === 0 ? [] : [lines([bold('Your offers, with all values known')], ...offers)]),
    ...regretBlocks(review),
    note('You could not know their values or the later offers, so hindsight is no mark against you.'),
  ];
}
