/** The table that the class walks through. It is chosen and built from public turns and revealed values alone. */

import { type Cents, colorsOf } from '../../game/chips.js';
import type { Deal } from '../../game/deal.js';
import { type Offer, proposerGain, responderGain } from '../../game/offer.js';
import type { Rules } from '../../game/rule-set.js';
import { ableToPay, holdingsAfter, proposerOf, type Turn } from '../../game/rules.js';
import { type BySeat, bySeat, type Seat } from '../../game/seat.js';
import type { Mode } from '../../table/options.js';
import { dealOf } from '../../table/views.js';
import type { GameRow } from '../games.js';
import { flagsOf, type GameFlag } from './outcomes.js';

export interface Side {
  readonly seat: Seat;
  readonly gain: Cents;
}

export type ReplayedTurn = { readonly proposer: Side } & (
  | { readonly kind: 'pass' }
  | { readonly kind: 'trade'; readonly offer: Offer; readonly partner: Side }
  /** `missed` is the responder who stood to gain most, if the offer would have profited both. */
  | { readonly kind: 'refused'; readonly offer: Offer; readonly missed: Side | null }
);

export interface Replay {
  readonly number: number | null;
  readonly mode: Mode;
  readonly flags: readonly GameFlag[];
  readonly aliases: BySeat<string>;
  readonly deal: Deal;
  readonly rules: Rules;
  readonly turns: readonly Turn[];
  readonly steps: readonly ReplayedTurn[];
  readonly gains: BySeat<Cents>;
  readonly optimum: Cents;
  readonly scaledSurplus: number | null;
  readonly plannerSurplus: number | null;
}

function stepsOf(deal: Deal, turns: readonly Turn[], rules: Rules): ReplayedTurn[] {
  return turns.map(({ offer, partner }, index) => {
    const seat = proposerOf(index);
    if (offer === null) return { kind: 'pass', proposer: { seat, gain: 0 } };
    const proposer = { seat, gain: proposerGain(offer, deal[seat]) };
    const sideOf = (other: Seat): Side => ({ seat: other, gain: responderGain(offer, deal[other]) });
    if (partner !== null) return { kind: 'trade', offer, proposer, partner: sideOf(partner) };
    const able = ableToPay(holdingsAfter(colorsOf(deal[0]), turns.slice(0, index), rules), seat, offer);
    const [best] = able.map(sideOf).sort((a, b) => b.gain - a.gain);
    return { kind: 'refused', offer, proposer, missed: best && best.gain > 0 && proposer.gain > 0 ? best : null };
  });
}

/** A typical table, so that nobody is held up as best or worst: unmarked, with trades to discuss, and near the mean. */
export function replayOf(games: readonly GameRow[], mean: number): Replay | null {
  const distance = (row: GameRow): number => {
    const trades = row.table.game.turns.filter((turn) => turn.partner !== null).length;
    const offCentre = row.scaledSurplus === null ? 100 : Math.min(1, Math.abs(row.scaledSurplus - mean));
    return flagsOf(row).length * 10 + Math.max(0, 3 - trades) + offCentre;
  };
  const row = games.reduce<GameRow | null>(
    (best, each) => (best && distance(best) <= distance(each) ? best : each),
    null,
  );
  if (row === null) return null;
  const { mode, gains, optimum, scaledSurplus, plannerSurplus } = row;
  const { game, classLink } = row.table;
  const [deal, turns] = [dealOf(game), game.turns];
  return {
    mode,
    gains,
    optimum,
    scaledSurplus,
    plannerSurplus,
    deal,
    rules: game.rules,
    turns,
    number: classLink?.number ?? null,
    flags: flagsOf(row),
    aliases: bySeat((seat) => game.chairs[seat].alias),
    steps: stepsOf(deal, turns, game.rules),
  };
}
