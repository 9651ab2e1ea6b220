/** A puzzle's card. It is drawn from one seat's view, and names no best move. */
import { type Block, type Button, bold, buttons, type Card, note, text } from '../../chat/card.js';
import type { Form } from '../../chat/form.js';
import { type Move, type Offer, proposerGain, responderGain } from '../../game/offer.js';
import { STANDARD_RULES } from '../../game/rule-set.js';
import { proposerOf } from '../../game/rules.js';
import { bySeat, seatLetter } from '../../game/seat.js';
import { holdingsIn, type SeatView } from '../../game/view.js';
import type { Puzzle } from '../../practice/puzzle.js';
import type { Draft } from '../../table/events.js';
import { draftSelectId, puzzleButtonId, solveButtonId } from '../ids/practice-ids.js';
import { withStory } from '../ids/table-ids.js';
import type { Names } from '../names.js';
import { turnStory, turnTitle, valuesBlock } from '../table/board.js';
import { offerForm, offerSelects } from '../table/composer.js';
import { offerExample } from '../typed-move.js';
import { chips, gainPhrase, plainOffer, signedMoney } from '../words.js';
import { THEME_NAMES } from './themes.js';

export interface PuzzleView {
  readonly key: string;
  readonly puzzle: Pick<Puzzle, 'theme' | 'question' | 'choices'>;
  readonly names: Names;
}

/** The simulated people in a generated puzzle. */
export const STRANGERS: Names = bySeat((seat) => `Seat ${seatLetter(seat)}`);

export function puzzleTitle({ puzzle: { theme, question } }: PuzzleView): string {
  const turn = turnTitle(question.view.turns.length, { rules: question.view.rules ?? STANDARD_RULES });
  return `${theme === 'mistakes' ? 'Retry' : THEME_NAMES[theme]} · ${turn}`;
}

function offerLines({ turns, values }: SeatView, offer: Offer, names: Names): Block {
  return text(
    bold(`${names[proposerOf(turns.length)]} offers ${chips(offer.give, names)} for your ${chips(offer.get, names)}.`),
    ` You would ${gainPhrase(responderGain(offer, values))}.`,
  );
}

export function positionBlocks({ puzzle, names }: PuzzleView): Block[] {
  const { view } = puzzle.question;
  const { seat, values, turns, offer } = view;
  const stories = turns.map((turn, index) => `Turn ${index + 1}: ${turnStory(index, turn, names, seat)}`);
  return [
    ...(stories.length === 0 ? [] : [note(stories.join('\n'))]),
    valuesBlock({ table: { holdings: holdingsIn(view) }, seat, values }, names),
    ...(offer === undefined ? [] : [offerLines(view, offer, names)]),
  ];
}

function moveLabel(move: Move, { values }: SeatView, names: Names): string {
  if ('accept' in move) return move.accept ? 'Accept' : 'Decline';
  return move.offer === null
    ? 'Pass'
    : `${plainOffer(move.offer, names)} (${signedMoney(proposerGain(move.offer, values))})`;
}

function offerOf(draft: Draft | null): Move | null {
  if (!draft?.giveCount || !draft.getCount) return null;
  return {
    offer: { give: { color: draft.give, count: draft.giveCount }, get: { color: draft.get, count: draft.getCount } },
  };
}

export function puzzleCard(shown: PuzzleView, draft: Draft | null): Card {
  const { key, puzzle, names } = shown;
  const { view, mustOffer } = puzzle.question;
  const choice = (move: Move): Button => ({ id: solveButtonId(key, move), label: moveLabel(move, view, names) });
  const reveal = { id: puzzleButtonId(key, 'reveal'), label: 'Show the answer' };
  const ask = view.offer === undefined ? 'Which offer' : 'Which answer';
  const head = [...positionBlocks(shown), text(`${ask} should gain you most by the end of the game?`)];
  if (puzzle.choices.length > 0)
    return { title: puzzleTitle(shown), blocks: [...head, ...buttons(...puzzle.choices.map(choice), reveal)] };
  const drafted = offerOf(draft);
  return {
    title: puzzleTitle(shown),
    blocks: [
      ...head,
      note('Build it below, or type ', { code: `/chips practice move="${offerExample(names)}"` }, '.'),
      ...offerSelects(
        { ...view, names, holdings: holdingsIn(view) },
        draft,
        (verb) => draftSelectId(key, verb, draft),
        puzzleButtonId(key, 'draft'),
      ),
      ...buttons(
        drafted && { ...choice(drafted), label: `Try ${moveLabel(drafted, view, names)}`, style: 'primary' },
        { id: withStory(puzzleButtonId(key, 'type'), names), label: 'Type an offer' },
        !mustOffer && choice({ offer: null }),
        reveal,
      ),
    ],
  };
}

export function puzzleForm(id: string): Form {
  return { ...offerForm(id), title: 'Try an offer', submit: 'Try it' };
}
