import { type Block, type Button, buttons } from '../../chat/card.js';
import { type Move, type Offer, sameMove } from '../../game/offer.js';
import type { OpenDecision } from '../../table/views.js';
import {
  type MoveVerb,
  moveButtonId,
  offerFormId,
  type TurnVerb,
  tableButtonId,
  turnButtonId,
} from '../ids/table-ids.js';
import { plainOffer } from '../words.js';
import { betterThan } from './advice.js';
import type { Prompt } from './situation.js';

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

function helpButtons(prompt: Prompt, coach: readonly Button[]): (Button | false)[] {
  const { view, decision } = prompt;
  const delegates = view.helps.includes('delegate');
  return [
    view.helps.includes('hint') && decision.hint === null && turnButton(prompt, 'hint', 'Hint'),
    view.helps.includes('advisor') && decision.advice === null && turnButton(prompt, 'advise', 'Ask Advisor'),
    ...(decision.canCoach ? coach : []),
    delegates && turnButton(prompt, 'turn', 'Delegate this'),
    delegates && view.delegate !== 'game' && turnButton(prompt, 'game', 'Delegate game'),
  ];
}

const BUTTONS_IN_A_ROW = 5;

/** "Why?" joins a row that is there anyway. Where that is full, it is under "More". */
function withWhy(prompt: Prompt, row: readonly (Button | false)[]): Block[] {
  const { advice, coaching } = prompt.decision;
  const isExplained = [advice, coaching?.advice].some((help) => help !== 'thinking' && help?.thought.explanation);
  const hasRoom = row.filter(Boolean).length < BUTTONS_IN_A_ROW;
  return buttons(...row.slice(0, -1), isExplained && hasRoom && turnButton(prompt, 'why', 'Why?'), ...row.slice(-1));
}

function moreButton({ view }: Prompt): Button {
  return { id: tableButtonId(view.table.id, 'more'), label: 'More' };
}

export function suggestion({ advice }: OpenDecision): Move | null {
  return advice === null || advice === 'thinking' ? null : advice.thought.choice.move;
}

function offerIn(move: Move | null | undefined): Offer | null {
  return move && 'offer' in move ? move.offer : null;
}

export function offerButtons(prompt: Prompt): Block[] {
  const { draftOffer: offer, warning, coaching } = prompt.decision;
  const differs = (other: Offer | null): other is Offer => other !== null && !sameMove({ offer }, { offer: other });
  const advised = offerIn(suggestion(prompt.decision));
  const better = offerIn(coaching?.advice && betterThan(coaching.draft, coaching.advice.thought)?.move);
  const proposed = differs(better) ? better : differs(advised) ? advised : null;
  const [verb, whose] = proposed === better ? (['better', 'Coach’s'] as const) : (['follow', 'Advisor’s'] as const);
  const coached = offer === null || (coaching !== null && sameMove(coaching.draft, { offer }));
  const send = (ready: Offer): Button =>
    warning === null
      ? moveButton(prompt, 'send', { offer: ready }, `Send ${plainOffer(ready, prompt.names)}`, 'primary')
      : moveButton(prompt, 'force', { offer: ready }, 'Send anyway', 'danger');
  return [
    ...buttons(
      offer !== null && send(offer),
      proposed !== null &&
        moveButton(prompt, verb, { offer: proposed }, `Send ${whose} offer`, offer === null ? 'primary' : undefined),
      proposed !== null && moveButton(prompt, 'edit', { offer: proposed }, 'Edit it'),
      { id: offerFormId(prompt.view.table.id, prompt.turn, prompt.names), label: 'Type an offer' },
      !prompt.view.table.options.mustOffer && moveButton(prompt, 'send', { offer: null }, 'Pass'),
    ),
    ...withWhy(prompt, [
      ...helpButtons(prompt, coached ? [] : [moveButton(prompt, 'coach', { offer }, 'Ask Coach')]),
      moreButton(prompt),
    ]),
  ];
}

export function answerButtons(prompt: Prompt): Block[] {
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
    ...withWhy(prompt, [answer(true, 'Accept'), answer(false, 'Decline'), moreButton(prompt)]),
    ...buttons(...helpButtons(prompt, coach)),
  ];
}
