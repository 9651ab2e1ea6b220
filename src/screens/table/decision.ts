/** A decision's card through its life: open, with the delegate, then made. */
import { type Block, type Button, bold, buttons, type Card, lines, note, text } from '../../chat/card.js';
import type { Move } from '../../game/offer.js';
import { proposerOf } from '../../game/rules.js';
import type { Actor } from '../../table/events.js';
import type { Advice } from '../../table/state.js';
import type { DecisionView, DelegatedDecision, MadeDecision, PrivateView } from '../../table/views.js';
import { tableButtonId, turnButtonId } from '../ids/table-ids.js';
import type { Names } from '../names.js';
import { chips, offerWords } from '../words.js';
import { figuresFor, moveWords, reasonFor, styleNote } from './advice.js';
import { privateResult, timeOf, turnTitle } from './board.js';
import { fixedPromptCard } from './fixed-prompt.js';
import { promptCard } from './prompt.js';
import type { Situation } from './situation.js';

function facing({ names, turn, offer }: Situation): Block[] {
  return offer === null
    ? []
    : [text(`${names[proposerOf(turn)]} offers ${chips(offer.give, names)} for your ${chips(offer.get, names)}.`)];
}

function whyButton({ view, turn }: Situation, advice: Advice | null): Button | false {
  return advice?.thought.explanation !== undefined && { id: turnButtonId(view.table.id, turn, 'why'), label: 'Why?' };
}

/** "Why?" comes only beside another button, so that it never adds a row. */
function takeBack(situation: Situation, reason: Advice | null = null): Block[] {
  const { table, delegate } = situation.view;
  if (delegate === 'off' || table.ended !== null) return [];
  return buttons({ id: tableButtonId(table.id, 'off'), label: 'Take back control' }, whyButton(situation, reason));
}

function delegatedCard(situation: Situation, { veto }: DelegatedDecision): Card {
  const { view, turn, offer } = situation;
  const title = `${turnTitle(turn, view.table)} · Delegated`;
  if (veto === null) {
    const pace = view.table.watched ? [note('It takes about as long as a person would, so that nobody can tell.')] : [];
    return {
      title,
      blocks: [...facing(situation), text('🤖 Your Delegate is deciding.'), ...pace, ...takeBack(situation)],
    };
  }
  return {
    title,
    blocks: [
      ...facing(situation),
      lines(
        [
          '🤖 Your Delegate will ',
          bold(moveWords(veto.advice.thought.choice.move, situation.names)),
          figuresFor(situation, veto.advice.thought),
        ].filter(Boolean),
        reasonFor(situation, veto.advice),
      ),
      text('⏱️ You can stop it until ', timeOf(view.table, veto.deadline), '.'),
      ...buttons(
        {
          id: turnButtonId(view.table.id, turn, 'veto'),
          label: offer === null ? 'Stop or edit' : 'Stop',
          style: 'danger',
        },
        { id: tableButtonId(view.table.id, 'off'), label: 'Take back control' },
        whyButton(situation, veto.advice),
      ),
    ],
  };
}

function pastTense(move: Move, names: Names): string {
  if ('accept' in move) return move.accept ? 'accepted' : 'declined';
  return move.offer === null ? 'passed' : `offered ${offerWords(move.offer, names)}`;
}

const WHO_MOVED: Readonly<Record<Actor, string>> = {
  player: 'You',
  delegate: '🤖 Your Delegate',
  timeout: '⏱️ Time ran out, so you',
  stand_in: 'Your stand-in',
  bot: 'A bot',
  forced: 'You',
};

function outcomeOf({ view, names, turn }: Situation, move: Move): Block[] {
  const result = view.table.turns[turn];
  if (result === undefined)
    return [text(view.table.ended === null ? 'Waiting for the result…' : 'The game ended before the result.')];
  const lostDraw = 'accept' in move && move.accept && result.partner !== view.seat;
  return result.offer === null
    ? []
    : [text(lostDraw ? 'The draw went the other way. ' : '', privateResult(view, turn, result, names))];
}

function madeCard(situation: Situation, { made, reason }: MadeDecision): Card {
  const { view, turn } = situation;
  const title = turnTitle(turn, view.table);
  if (made === null) return { title, blocks: [text('The game ended before this move.')] };
  const did = bold(
    `${WHO_MOVED[made.actor]} ${pastTense(made.move, situation.names)}${reason ? figuresFor(situation, reason.thought) : ''}.`,
  );
  const style = reason && turn < 3 && !view.table.options.explain && styleNote(view.table.options);
  return {
    title,
    summary: made.actor === 'delegate' ? 'Your Delegate has moved.' : undefined,
    blocks: [
      ...facing(situation),
      lines([did], ...(reason === null ? [] : [reasonFor(situation, reason)])),
      ...outcomeOf(situation, made.move),
      ...(style ? [note(style)] : []),
      ...(made.actor === 'delegate' ? takeBack(situation, reason) : []),
    ],
  };
}

export function decisionCard(view: PrivateView, decision: DecisionView, names: Names): Card {
  const situation = { view, names, turn: decision.turn, offer: decision.offer };
  if (decision.stage === 'open')
    return (view.table.options.explain ? promptCard : fixedPromptCard)({ ...situation, decision });
  return decision.stage === 'made' ? madeCard(situation, decision) : delegatedCard(situation, decision);
}
