import { type GradedMove, type GradeQuestion, gradeMove } from '../agents/grade.js';
import { seedFrom } from '../base/random.js';
import type { Deal } from '../game/deal.js';
import type { Move, Offer } from '../game/offer.js';
import { ableToPay, proposerOf, type Turn } from '../game/rules.js';
import type { BySeat, Seat } from '../game/seat.js';
import { holdingsIn, type SeatView } from '../game/view.js';

export interface RecordedTurn extends Turn {
  /** By seat. Null for the proposer, and for an answer that was not recorded. */
  readonly answers?: BySeat<boolean | null> | null;
}

export interface RecordedGame {
  readonly values: Deal;
  readonly turns: readonly RecordedTurn[];
}

/** An entry of `chiptable review`. Turns count from 1. */
export interface MoveEntry extends Pick<GradedMove, 'chance' | 'loss' | 'grade' | 'reads'> {
  readonly turn: number;
  readonly seat: Seat;
  readonly kind: 'offer' | 'answer';
  readonly move: Offer | boolean | null;
  readonly best: Offer | boolean | null;
}

const bare = (move: Move): MoveEntry['move'] => ('offer' in move ? move.offer : move.accept);

/** The partner accepted, and with no trade everyone declined. After a trade, the rules hide the other answer. */
function answerOf({ partner, answers }: RecordedTurn, seat: Seat): boolean | null {
  return answers?.[seat] ?? (partner === null ? false : partner === seat || null);
}

/** Every move that is known and was a choice, with the view that it was made from. */
function movesOf({ values, turns }: RecordedGame): { view: SeatView; move: Move }[] {
  return turns.flatMap((turn, index) => {
    const { offer } = turn;
    const proposer = proposerOf(index);
    // Copied field by field, so that no view holds another seat's answer.
    const before = turns.slice(0, index).map((each): Turn => ({ offer: each.offer, partner: each.partner }));
    const viewFor = (seat: Seat): SeatView => ({ seat, values: values[seat], turns: before });
    const proposal = { view: viewFor(proposer), move: { offer } };
    if (offer === null) return [proposal];
    const answers = ableToPay(holdingsIn(proposal.view), proposer, offer).flatMap((seat) => {
      const accept = answerOf(turn, seat);
      return accept === null ? [] : [{ view: { ...viewFor(seat), offer }, move: { accept } }];
    });
    return [proposal, ...answers];
  });
}

/** The game must be one that the rules allow. */
export function reviewGame(game: RecordedGame, options: Pick<GradeQuestion, 'style' | 'seed' | 'effort'>): MoveEntry[] {
  return movesOf(game).map(({ view, move }) => {
    // Seeded by the view, as `chiptable agent` is, so that a grade depends on nothing that its seat could not know.
    const seed = seedFrom(options.seed, JSON.stringify(view));
    const { chance, best, loss, grade, reads } = gradeMove({ ...options, seed, view, move });
    const kind = 'offer' in move ? 'offer' : 'answer';
    const turn = view.turns.length + 1;
    return { turn, seat: view.seat, kind, move: bare(move), chance, best: bare(best.move), loss, grade, reads };
  });
}
