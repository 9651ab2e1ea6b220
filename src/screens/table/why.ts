/** The longer account of one piece of help: the reads, the alternatives, and the usual name of the idea. */

import type { Reason } from '../../agents/explanation.js';
import type { Evaluation } from '../../agents/thought.js';
import { type Block, bold, type Card, lines, note, type Text, text } from '../../chat/card.js';
import { sameMove } from '../../game/offer.js';
import { proposerOf } from '../../game/rules.js';
import { goodName } from '../../game/scenario.js';
import { othersOf, type Seat } from '../../game/seat.js';
import type { TableOptions } from '../../table/options.js';
import { chips, listed, money, plainOffer } from '../words.js';
import { moveWords, offerFigures, styleNote } from './advice.js';
import { clueWords, type Reader, rangeWords } from './reads.js';
import { type ExplainedThought, evaluationOf, reasonWords } from './reasons.js';

const IDEAS = {
  logrolling: ['Logrolling', 'give what you value less than they do, for what you value more.'],
  zone: ['Zone of possible agreement', 'a deal needs a price at which both sides gain.'],
  claiming: ['Claiming value', 'among the prices that suit you both, ask for one near their limit.'],
  creating: ['Creating value', 'the more that a trade gains both sides together, the more there is to share.'],
  reservation: ['Reservation price', 'know the least you can take without losing, and never go below it.'],
  batna: ['BATNA', 'measure a deal against your best alternative: keeping what you hold, for a later trade.'],
} as const;

function ideaOf(reason: Reason): keyof typeof IDEAS {
  switch (reason.kind) {
    case 'paysMore':
      return ({ colors: 'logrolling', price: 'claiming', size: 'creating' } as const)[reason.differs];
    case 'likelier':
      return reason.differs === 'colors' ? 'logrolling' : 'zone';
    case 'unfillable':
    case 'noDeal':
    case 'closeCall':
      return 'zone';
    case 'losing':
    case 'underpriced':
      return 'reservation';
    case 'forTheTable':
      return 'creating';
    case 'beatsPassing':
    case 'betterLater':
    case 'holdOut':
    case 'sellNow':
    case 'closeAnswer':
    case 'tradeOn':
    case 'lastTurn':
      return 'batna';
  }
}

/** In cents. A range this wide holds nearly every value that can be dealt. */
const SAYS_NOTHING = 80;

function hasReads({ explanation: { reads } }: ExplainedThought, seat: Seat): boolean {
  return reads.some((read) => read.seat === seat && (read.clue !== null || read.high - read.low < SAYS_NOTHING));
}

function readBlocks({ view, names }: Reader, thought: ExplainedThought): Block[] {
  const others = othersOf(view.seat);
  const unread = others.filter((seat) => !hasReads(thought, seat));
  const blocks = others
    .filter((seat) => !unread.includes(seat))
    .map((seat) => {
      const rows = thought.explanation.reads
        .filter((read) => read.seat === seat)
        .map(
          (read) =>
            `• ${goodName(read.color, names)} at ${rangeWords(read)}${read.clue ? `: they ${clueWords(read, names)}` : ''}`,
        );
      return lines([bold(`${names[seat]} probably values`)], ...rows);
    });
  const nobody = `There is no clue yet to the values of ${listed(unread.map((seat) => names[seat]))}.`;
  return unread.length === 0 ? blocks : [...blocks, text(nobody)];
}

function moveLine(reader: Reader, thought: ExplainedThought, evaluation: Evaluation): Text {
  const { names } = reader;
  const { move, value, othersValue = 0 } = evaluation;
  const name = 'offer' in move && move.offer !== null ? plainOffer(move.offer, names) : moveWords(move, names);
  const { draft } = thought.explanation;
  const whose = evaluation === thought.choice ? '⭐ ' : draft && sameMove(draft.move, move) ? '• Yours: ' : '• ';
  const worth = (cents: number): string => money(Math.round(cents / 10) * 10);
  return `${whose}${name}${offerFigures(evaluation, reader.showChance)}: you ${worth(value)}, the others ${worth(othersValue)}`;
}

export function whyCard(reader: Reader, thought: ExplainedThought, options: TableOptions): Card {
  const { view, names } = reader;
  const { reason, alternatives } = thought.explanation;
  const compared = [thought.choice, ...alternatives.flatMap((move) => evaluationOf(thought, move) ?? [])];
  const [idea, meaning] = IDEAS[ideaOf(reason)];
  const faced =
    view.offer &&
    `${names[proposerOf(view.turns.length)]} offered ${chips(view.offer.give, names)} for your ${chips(view.offer.get, names)}. `;
  const hasRanges = othersOf(view.seat).some((seat) => hasReads(thought, seat));
  const smallPrint = [
    hasRanges && 'Each range holds the true value about four times in five, or more.',
    styleNote(options),
  ]
    .filter(Boolean)
    .join(' ');
  return {
    title: `Turn ${view.turns.length + 1}: why ${moveWords(thought.choice.move, names)}?`,
    blocks: [
      text(`${faced ?? ''}${reasonWords(reader, thought)}`),
      lines([bold('Expected gains by the end')], ...compared.map((each) => moveLine(reader, thought, each))),
      ...readBlocks(reader, thought),
      text(bold(idea), `: ${meaning}`),
      ...(smallPrint === '' ? [] : [note(smallPrint)]),
    ],
  };
}
