/**
 * A player's private review. It is built from the deal, the public turns and that seat's own decisions, so it cannot
 * tell of another's use of AI, timeouts or hidden answers. It reveals everyone's values: in a class, hold it back
 * until the player has finished the closing poll.
 */
import { amountOf, type Cents, colorsOf } from '../game/chips.js';
import type { Deal } from '../game/deal.js';
import { type Offer, proposerGain, responderGain } from '../game/offer.js';
import { holdingsAfter } from '../game/rules.js';
import type { Score } from '../game/score.js';
import { othersOf, type Seat } from '../game/seat.js';
import type { Mode } from '../table/options.js';
import { dealOf } from '../table/views.js';
import type { EndedTable } from './dataset.js';
import { type DecisionRow, decisionRowsOf } from './decisions.js';
import { gameRowOf } from './games.js';
import { type CostlyMove, costlyMoves, type Habit, habitsOf, lossOf, type Takeaway, takeawaysOf } from './habits.js';
import { parsOf, TYPICAL_PAR } from './par.js';
import { type Regret, regretsOf } from './regret.js';
import { type ReviewedMove, reviewedMove } from './reviewed-move.js';

export interface Opening {
  readonly offer: Offer;
  readonly gain: Cents;
  /** Who could have paid, and would have gained. */
  readonly taker: Seat;
}

/** One of the reader's turns to propose, with everyone's values known. */
export interface Hindsight {
  readonly turn: number;
  readonly offer: Offer | null;
  readonly gain: Cents;
  readonly partner: Seat | null;
  /** The partner's gain, or with no trade the most that it was worth to anyone who could pay. */
  readonly theirGain: Cents | null;
  /** The most profitable offer that would have profited someone else too. */
  readonly opening: Opening | null;
}

export interface Luck {
  readonly deal: 'rich' | 'average' | 'poor';
  /** The seat's share of what this deal made possible, and the same for an average deal. */
  readonly par: Cents;
  readonly typicalPar: Cents;
  /** What the planner gained in this seat, against two other planners. */
  readonly plannerGain: Cents | null;
}

/** Over the moves that the player made themselves. */
export interface Play {
  readonly judged: number;
  /** The best, or within noise of it. */
  readonly sound: number;
  readonly loss: Cents;
  /** Moves that are still being weighed. */
  readonly pending: number;
}

export interface Review extends Score {
  readonly table: string;
  readonly seat: Seat;
  readonly mode: Mode;
  readonly classLink: { readonly position: number; readonly games: number } | null;
  readonly completed: boolean;
  readonly values: Deal;
  /** Every turn on which the seat had a choice. */
  readonly moves: readonly ReviewedMove[];
  /** The one or two that cost most. The player can retry them, so no card may name their best move. */
  readonly costliest: readonly CostlyMove[];
  readonly play: Play;
  readonly luck: Luck;
  readonly hindsight: readonly Hindsight[];
  readonly regrets: readonly Regret[];
  readonly habits: readonly Habit[];
  /** At most two. None if no move was clearly behind the best. */
  readonly takeaways: readonly Takeaway[];
}

/** A deal is rich or poor when its par is this many times above or below the typical one. */
const LUCKY = 1.25;
const MOST_RETRIES = 2;

function openingAt({ game, turn, seat }: DecisionRow): Opening | null {
  const deal = dealOf(game.table.game);
  const colors = colorsOf(deal[seat]);
  const holdings = holdingsAfter(colors, game.table.game.turns.slice(0, turn), game.table.rules);
  const swaps = colors.flatMap((give) => colors.filter((get) => get !== give).map((get) => ({ give, get })));
  const openings = othersOf(seat).flatMap((taker) =>
    swaps.flatMap(({ give, get }) =>
      Array.from({ length: amountOf(holdings[seat], give) }, (_, index): Opening => {
        // The most that the taker can pay and still gain.
        const limit = Math.ceil(((index + 1) * amountOf(deal[taker], give)) / amountOf(deal[taker], get)) - 1;
        const count = Math.min(limit, amountOf(holdings[taker], get));
        const offer = { give: { color: give, count: index + 1 }, get: { color: get, count } };
        return { offer, taker, gain: proposerGain(offer, deal[seat]) };
      }),
    ),
  );
  const theirs = ({ offer, taker }: Opening): Cents => responderGain(offer, deal[taker]);
  return openings.filter(({ gain }) => gain > 0).sort((a, b) => b.gain - a.gain || theirs(b) - theirs(a))[0] ?? null;
}

function hindsightOf(row: DecisionRow): Hindsight {
  const { turn, offer } = row;
  const partner = row.game.table.game.turns[turn]?.partner ?? null;
  return { turn, offer, partner, gain: row.proposerGain ?? 0, theirGain: row.responderGain, opening: openingAt(row) };
}

function playOf(moves: readonly ReviewedMove[]): Play {
  const own = moves.filter((move) => move.actor === 'player');
  const judged = own.filter((move) => move.judgement !== null);
  return {
    judged: judged.length,
    sound: judged.filter((move) => move.judgement?.loss === 0).length,
    loss: lossOf(judged),
    pending: own.length - judged.length,
  };
}

export function reviewOf(table: EndedTable, seat: Seat): Review {
  const game = gameRowOf(table);
  const { gains, optimum, scaledSurplus, mode, completed } = game;
  const values = dealOf(table.game);
  const own = decisionRowsOf(game).filter((row) => row.seat === seat && row.actor !== 'forced');
  const moves = own.map(reviewedMove);
  const [par, typicalPar] = [parsOf(values, optimum)[seat], TYPICAL_PAR[game.colors]];
  const deal = par > typicalPar * LUCKY ? 'rich' : par < typicalPar / LUCKY ? 'poor' : 'average';
  return {
    table: table.id,
    costliest: costlyMoves(moves).slice(0, MOST_RETRIES),
    seat,
    mode,
    completed,
    values,
    gains,
    optimum,
    scaledSurplus,
    moves,
    classLink: table.classLink && { position: table.classLink.position, games: table.classLink.games },
    play: playOf(moves),
    luck: { deal, par, typicalPar, plannerGain: table.game.replay?.planner[seat] ?? null },
    hindsight: own.filter((row) => row.kind === 'offer').map(hindsightOf),
    regrets: regretsOf(table.game).filter(
      (regret) => regret.seat === seat && (regret.actor === 'player' || regret.actor === 'delegate'),
    ),
    habits: habitsOf(moves),
    takeaways: takeawaysOf(moves),
  };
}
