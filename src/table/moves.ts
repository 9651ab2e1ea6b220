import { pick, type Random, seeded, seedFrom } from '../base/random.js';
import { amountOf } from '../game/chips.js';
import { type Move, type Offer, proposerGain } from '../game/offer.js';
import { ableToPay, offerFault } from '../game/rules.js';
import { holdingsIn, type SeatView } from '../game/view.js';
import type { DraftPart, Refusal, TableJournal } from './commands.js';
import type { Actor, Draft } from './events.js';
import type { TableOptions } from './options.js';
import { type Decision, draftOfOffer, pendingDecisions } from './state.js';

export type Warning = 'losing' | 'unfillable';

export function warningFor(view: SeatView, offer: Offer): Warning | null {
  if (ableToPay(holdingsIn(view), view.seat, offer).length === 0) return 'unfillable';
  return proposerGain(offer, view.values) < 0 ? 'losing' : null;
}

/** What a seat does when nobody decides for it. */
export function idleMove(decision: Decision): Move {
  return decision.kind === 'offer' ? { offer: null } : { accept: false };
}

/** Why the seat cannot make this move, whoever chose it. */
export function moveRefusal(view: SeatView, move: Move, options: Pick<TableOptions, 'mustOffer'>): Refusal | null {
  if ('accept' in move) return view.offer === undefined ? { kind: 'nothingToAnswer' } : null;
  if (view.offer !== undefined) return { kind: 'notYourOffer' };
  if (move.offer === null) return options.mustOffer ? { kind: 'mustOffer' } : null;
  const fault = offerFault(holdingsIn(view)[view.seat], move.offer);
  return fault && { kind: 'badOffer', fault };
}

/** Everyone who plays a daily deal meets the same luck, so there the draw comes from the deal's secret seeds. */
function drawFor({ state, random }: TableJournal, turn: number): Random {
  const seeds = state.kind === 'daily' ? state.game?.chairs.map(({ luck }) => luck) : undefined;
  return seeds === undefined ? random : seeded(seedFrom(...seeds, turn, 'draw'));
}

/** Records a move and, if it was the last one missing, draws the partner and ends the turn. */
export function makeMove(journal: TableJournal, { turn, seat }: Decision, move: Move, actor: Actor): null {
  journal.write({ type: 'moved', turn, seat, move, actor });
  if (pendingDecisions(journal.state).length > 0) return null;
  const willing = (journal.state.game?.decisions ?? [])
    .filter((each) => each.turn === turn && each.made !== null && 'accept' in each.made.move && each.made.move.accept)
    .map((each) => each.seat);
  return journal.write({
    type: 'resolved',
    turn,
    partner: willing.length === 0 ? null : pick(drawFor(journal, turn), willing),
  });
}

export function saveDraft(journal: TableJournal, { turn, seat, draft: old }: Decision, draft: Draft): null {
  const same = JSON.stringify(old) === JSON.stringify(draft);
  return same ? null : journal.write({ type: 'drafted', turn, seat, draft });
}

/** An offer that deserves a warning becomes the draft, and its card asks again. */
export function playerMove(
  journal: TableJournal,
  decision: Decision,
  view: SeatView,
  { move, warned }: { readonly move: Move; readonly warned: boolean },
): Refusal | null {
  const refusal = moveRefusal(view, move, journal.state.options);
  if (refusal !== null) return refusal;
  if ('offer' in move && move.offer !== null && !warned && warningFor(view, move.offer) !== null) {
    return saveDraft(journal, decision, draftOfOffer(move.offer));
  }
  return makeMove(journal, decision, move, 'player');
}

function merged(old: Draft | null, part: DraftPart, view: SeatView): Draft | null {
  if ('offer' in part) return draftOfOffer(part.offer);
  if (!('give' in part)) return old && { ...old, ...part };
  const held = amountOf(holdingsIn(view)[view.seat], part.give);
  const giveCount = old?.giveCount && old.giveCount <= held ? old.giveCount : null;
  return { give: part.give, get: part.get, giveCount, getCount: old?.getCount ?? null };
}

export function editDraft(journal: TableJournal, decision: Decision, view: SeatView, part: DraftPart): Refusal | null {
  const draft = merged(decision.draft, part, view);
  if (draft === null) return { kind: 'pickColors' };
  const smallest = {
    give: { color: draft.give, count: draft.giveCount ?? 1 },
    get: { color: draft.get, count: draft.getCount ?? 1 },
  };
  return moveRefusal(view, { offer: smallest }, journal.state.options) ?? saveDraft(journal, decision, draft);
}
