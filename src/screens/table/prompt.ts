/** The one private card that is enough to play a decision from. */

import {
  type Block,
  type Button,
  bold,
  buttons,
  type Card,
  lines,
  note,
  type Span,
  type Text,
  text,
} from '../../chat/card.js';
import { amountOf } from '../../game/chips.js';
import { type Lot, type Move, type Offer, proposerGain, responderGain, sameMove } from '../../game/offer.js';
import { proposerOf } from '../../game/rules.js';
import type { OpenDecision, PrivateView } from '../../table/views.js';
import { NO_CLOCK } from '../class/homework.js';
import { type MoveVerb, moveButtonId, type TurnVerb, tableButtonId, turnButtonId } from '../ids/table-ids.js';
import type { Names } from '../names.js';
import { chips, gainPhrase, money, plainOffer, signedMoney } from '../words.js';
import { adviceLines, betterThan, coachLines, type Situation, styleNote } from './advice.js';
import { gameLabel, privateStory, standInNotes, timeOf, turnTitle, valuesBlock } from './board.js';
import { composer } from './composer.js';

interface Prompt extends Situation {
  readonly decision: OpenDecision;
}

function moveButton(
  { view, turn }: Prompt,
  verb: MoveVerb,
  move: Move,
  label: string,
  style?: Button['style'],
): Button {
  return { id: moveButtonId(view.table.id, turn, verb, move), label, style };
}

function turnButton({ view, turn }: Prompt, verb: TurnVerb, label: string): Button {
  return { id: turnButtonId(view.table.id, turn, verb), label };
}

function tradeLines({ values }: PrivateView, give: Lot, get: Lot, gain: number): Text[] {
  const priced = (lot: Lot): string => `${chips(lot)} (${money(lot.count * amountOf(values, lot.color))})`;
  return [`You give ${priced(give)}`, `You get ${priced(get)}`, [bold(`You ${gainPhrase(gain)}`)]];
}

function recap({ view, names, decision }: Prompt): Block[] {
  const stories = view.table.turns.flatMap((turn, index) =>
    index >= Math.max(decision.recapFrom, decision.turn - 3)
      ? [`Turn ${index + 1}: ${privateStory(view, index, turn, names)}`]
      : [],
  );
  return stories.length === 0 ? [] : [lines(...stories)];
}

/** The Coach's comment names the better move, if there is one, so the Advisor's is not said twice. */
function helpBlocks(prompt: Prompt): Block[] {
  const { advice, coaching } = prompt.decision;
  const coached = coaching?.advice && betterThan(coaching.draft, coaching.advice.thought)?.move;
  const advised = suggestion(prompt.decision);
  const agreed = coached && advised && sameMove(coached, advised);
  const blocks: Block[] = [];
  if (advice === 'thinking') blocks.push(text('💡 The Advisor is thinking…'));
  else if (advice !== null && !agreed) blocks.push(lines(...adviceLines(prompt, advice)));
  if (coaching?.advice) blocks.push(lines(...coachLines(prompt, coaching.draft, coaching.advice)));
  else if (coaching !== null) blocks.push(text('🎓 The Coach is thinking…'));
  if (agreed) blocks.push(text('💡 The Advisor suggests the same move as the Coach.'));
  return blocks;
}

function footer({ view, names, decision }: Prompt): Block[] {
  const { table } = view;
  const [verb, missed] = decision.offer === null ? ['Offer', 'pass'] : ['Answer', 'decline'];
  const clock: Span[] = table.paused
    ? ['⏸️ The host has paused the clock.']
    : [`⏱️ ${verb} by `, timeOf(table, decision.deadline), `, or you ${missed}.`];
  const helped = decision.advice !== null || decision.coaching !== null;
  const small = [
    `Your gain so far: ${signedMoney(view.gain)}.`,
    ...standInNotes(table, names),
    helped && styleNote(table.options),
  ];
  return [table.classLink?.homework ? note(NO_CLOCK) : text(...clock), note(small.filter(Boolean).join(' '))];
}

function helpButtons(prompt: Prompt, coach: readonly Button[]): (Button | false)[] {
  const { view, decision } = prompt;
  const delegates = view.helps.includes('delegate');
  return [
    view.helps.includes('advisor') && decision.advice === null && turnButton(prompt, 'advise', 'Ask Advisor'),
    ...(decision.canCoach ? coach : []),
    delegates && turnButton(prompt, 'turn', 'Delegate this'),
    delegates && view.delegate !== 'game' && turnButton(prompt, 'game', 'Delegate game'),
  ];
}

function moreButton({ view }: Prompt): Button {
  return { id: tableButtonId(view.table.id, 'more'), label: 'More' };
}

function suggestion({ advice }: OpenDecision): Move | null {
  return advice === null || advice === 'thinking' ? null : advice.thought.choice.move;
}

function offerIn(move: Move | null | undefined): Offer | null {
  return move && 'offer' in move ? move.offer : null;
}

function draftBlocks({ view, decision: { draftOffer: offer, warning, coaching, canCoach } }: Prompt): Block[] {
  if (offer === null) {
    return canCoach && coaching === null && view.helps.length === 1
      ? [text('🎓 Draft an offer, and the Coach can comment on it.')]
      : [];
  }
  const draft = tradeLines(view, offer.give, offer.get, proposerGain(offer, view.values));
  const caution =
    warning === 'losing'
      ? '⚠️ This offer loses you money.'
      : `⚠️ Nobody holds ${chips(offer.get)}, so nobody can accept.`;
  return [lines([bold('Your draft')], ...draft, ...(warning === null ? [] : [caution]))];
}

function offerButtons(prompt: Prompt): Block[] {
  const { draftOffer: offer, warning, coaching } = prompt.decision;
  const differs = (other: Offer | null): other is Offer => other !== null && !sameMove({ offer }, { offer: other });
  const advised = offerIn(suggestion(prompt.decision));
  const better = offerIn(coaching?.advice && betterThan(coaching.draft, coaching.advice.thought)?.move);
  const proposed = differs(better) ? better : differs(advised) ? advised : null;
  const [verb, whose] = proposed === better ? (['better', 'Coach’s'] as const) : (['follow', 'Advisor’s'] as const);
  const coached = offer === null || (coaching !== null && sameMove(coaching.draft, { offer }));
  const send = (ready: Offer): Button =>
    warning === null
      ? moveButton(prompt, 'send', { offer: ready }, `Send ${plainOffer(ready)}`, 'primary')
      : moveButton(prompt, 'force', { offer: ready }, 'Send anyway', 'danger');
  return [
    ...buttons(
      offer !== null && send(offer),
      proposed !== null &&
        moveButton(prompt, verb, { offer: proposed }, `Send ${whose} offer`, offer === null ? 'primary' : undefined),
      proposed !== null && moveButton(prompt, 'edit', { offer: proposed }, 'Edit it'),
      turnButton(prompt, 'type', 'Type an offer'),
      !prompt.view.table.options.mustOffer && moveButton(prompt, 'send', { offer: null }, 'Pass'),
    ),
    ...buttons(
      ...helpButtons(prompt, coached ? [] : [moveButton(prompt, 'coach', { offer }, 'Ask Coach')]),
      moreButton(prompt),
    ),
  ];
}

function answerButtons(prompt: Prompt): Block[] {
  const advised = suggestion(prompt.decision);
  const answer = (accept: boolean, label: string): Button =>
    moveButton(
      prompt,
      'send',
      { accept },
      label,
      advised !== null && sameMove(advised, { accept }) ? 'primary' : undefined,
    );
  const coach = [
    moveButton(prompt, 'coach', { accept: true }, 'Coach: accept?'),
    moveButton(prompt, 'coach', { accept: false }, 'Coach: decline?'),
  ];
  return [
    ...buttons(answer(true, 'Accept'), answer(false, 'Decline'), moreButton(prompt)),
    ...buttons(...helpButtons(prompt, coach)),
  ];
}

export function promptCard(view: PrivateView, decision: OpenDecision, names: Names): Card {
  const { turn, offer } = decision;
  const prompt: Prompt = { view, names, turn, offer, decision };
  const title = (what: string): string =>
    [gameLabel(view.table), turnTitle(turn, view.table), what].filter(Boolean).join(' · ');
  const board = [...recap(prompt), valuesBlock(view, names)];
  const closing = [...helpBlocks(prompt), ...footer(prompt)];
  if (offer === null) {
    const blocks = [...board, ...draftBlocks(prompt), ...closing, ...composer(view, decision), ...offerButtons(prompt)];
    return { title: title('Your offer'), blocks };
  }
  const proposer = names[proposerOf(turn)];
  const terms = lines(
    [bold(`${proposer} offers a trade`)],
    ...tradeLines(view, offer.get, offer.give, responderGain(offer, view.values)),
  );
  return { title: title('Your answer'), blocks: [...board, terms, ...closing, ...answerButtons(prompt)] };
}
