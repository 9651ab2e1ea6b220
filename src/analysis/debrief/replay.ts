/** The games that the class walks through. They are chosen and built from public turns and revealed values alone. */
import { type Cents, colorsOf } from '../../game/chips.js';
import type { Deal } from '../../game/deal.js';
import { type Offer, proposerGain, responderGain } from '../../game/offer.js';
import type { Rules } from '../../game/rule-set.js';
import { ableToPay, holdingsAfter, proposerOf, type Turn } from '../../game/rules.js';
import { SEATS, type Seat } from '../../game/seat.js';
import type { Mode } from '../../table/options.js';
import { dealOf } from '../../table/views.js';
import type { GameRow } from '../games.js';
import { groupBy } from '../regression.js';
import { flagsOf, type GameFlag } from './outcomes.js';

export interface Side {
  readonly seat: Seat;
  readonly gain: Cents;
}

export type ReplayedTurn = { readonly proposer: Side } & (
  | { readonly kind: 'pass' }
  | { readonly kind: 'trade'; readonly offer: Offer; readonly partner: Side }
  /** Neither of the others held the chips that it asked for. */
  | { readonly kind: 'unpayable'; readonly offer: Offer }
  /** `missed` is the responder who stood to gain most, if the offer would have profited both. */
  | { readonly kind: 'refused'; readonly offer: Offer; readonly missed: Side | null }
);

export interface ReplayedGame {
  readonly steps: readonly ReplayedTurn[];
  readonly total: Cents;
}

export interface ReplayedTable extends ReplayedGame {
  /** Null where tables are not to be told apart. */
  readonly number: number | null;
  readonly mode: Mode;
  readonly flags: readonly GameFlag[];
  readonly bots: readonly Seat[];
}

export interface Replay {
  readonly position: number;
  readonly deal: Deal;
  readonly optimum: Cents;
  /** A stronger and a weaker game on this deal, or the only one. */
  readonly tables: readonly ReplayedTable[];
  /** A typical game of three planners on it. It has no steps if it was stored before their turns were kept. */
  readonly planners: ReplayedGame | null;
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
    if (best === undefined) return { kind: 'unpayable', offer, proposer };
    return { kind: 'refused', offer, proposer, missed: best.gain > 0 && proposer.gain > 0 ? best : null };
  });
}

/** The games a sixth of the way in from each end, so that in a class of any size nobody is held up as best or worst. */
function contrastingPair(games: readonly GameRow[]): GameRow[] {
  const plain = games.filter((game) => flagsOf(game).length === 0);
  const finished = games.filter((game) => game.completed);
  const ranked = ([plain, finished].find((some) => some.length >= 2) ?? games).toSorted(
    (a, b) => b.totalGain - a.totalGain,
  );
  const inward = Math.round((ranked.length - 1) / 6);
  return ranked.filter((_, rank) => rank === inward || rank === ranked.length - 1 - inward);
}

/** Two tables before one, no bots or early ends, and then a wide gap between the two, or for one table a typical result. */
function suitability([stronger, weaker]: readonly GameRow[], mean: number): number {
  if (stronger === undefined || stronger.scaledSurplus === null) return Number.NEGATIVE_INFINITY;
  const flaws = [stronger, ...(weaker ? [weaker] : [])].flatMap(flagsOf);
  const penalty = 3 * flaws.filter((flag) => flag === 'early').length + flaws.length;
  if (weaker !== undefined) return 4 + stronger.scaledSurplus - (weaker.scaledSurplus ?? 0) - penalty;
  const trades = stronger.table.game.turns.filter(({ partner }) => partner !== null).length;
  return -Math.max(0, 3 - trades) - Math.abs(stronger.scaledSurplus - mean) - penalty;
}

function typicalPlanners(games: readonly GameRow[]): ReplayedGame | null {
  const replayed = games
    .filter((game) => game.plannerSurplus !== null)
    .sort((a, b) => (a.plannerSurplus ?? 0) - (b.plannerSurplus ?? 0));
  const game = replayed[Math.floor(replayed.length / 2)]?.table.game;
  if (!game?.replay) return null;
  const [a, b, c] = game.replay.planner;
  return { steps: stepsOf(dealOf(game), game.replay.plannerTurns, game.rules), total: a + b + c };
}

/** One for each deal, the best to teach from first. */
export function replaysOf(games: readonly GameRow[], mean: number, numbered: boolean, most: number): Replay[] {
  const deals = [...groupBy(games, (game) => game.dealId).values()].map((same) => ({
    same,
    pair: contrastingPair(same),
  }));
  const ranked = deals
    .filter(({ pair }) => pair[0]?.scaledSurplus !== null)
    .sort((a, b) => suitability(b.pair, mean) - suitability(a.pair, mean));
  return ranked.slice(0, most).flatMap(({ same, pair }) =>
    pair.slice(0, 1).map(({ position, optimum, table }) => ({
      position,
      optimum,
      deal: dealOf(table.game),
      planners: typicalPlanners(same),
      tables: pair.map((row) => ({
        number: numbered ? (row.table.classLink?.number ?? null) : null,
        mode: row.mode,
        flags: flagsOf(row),
        bots: SEATS.filter((seat) => row.table.game.chairs[seat].person === null),
        steps: stepsOf(dealOf(row.table.game), row.table.game.turns, row.table.game.rules),
        total: row.totalGain,
      })),
    })),
  );
}
