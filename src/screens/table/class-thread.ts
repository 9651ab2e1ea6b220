/** A class table's thread, where each student keeps one card. It stays short, so that the card stays on the screen. */

import { type Block, buttons, type Card, lines, note, type Span, text } from '../../chat/card.js';
import { proposerOf } from '../../game/rules.js';
import type { PublicView } from '../../table/views.js';
import { tableButtonId } from '../ids/table-ids.js';
import type { Names } from '../names.js';
import { gameBegun, offerWords } from '../words.js';
import { holdingsBlock, standInNotes, turnStory, turnTitle } from './board.js';
import { classEndCard } from './ending.js';
import { seatButtons } from './seat.js';

function mentions(pings: readonly string[]): Span[] {
  return pings.flatMap((mention) => [{ mention }, ' ']);
}

function showButton({ id }: PublicView): Block[] {
  return buttons({ id: tableButtonId(id, 'show'), label: 'Show my card', style: 'primary' });
}

/** The thread's first message, which is edited after each turn. */
export function gameLogCard(table: PublicView, names: Names, pings: readonly string[]): Card {
  const stories = table.turns.map((turn, index) => `Turn ${index + 1}: ${turnStory(index, turn, names)}`);
  const talk = table.options.talk ? 'You may talk here.' : 'Please don’t talk during the game.';
  return {
    summary: gameBegun(names),
    pings,
    blocks: [
      text(...mentions(pings), `You propose in this order: ${names.join(', ')}.`),
      ...(stories.length === 0 ? [] : [lines(...stories)]),
      holdingsBlock(table.holdings, names),
      note(
        [...standInNotes(table, names), 'Show my card brings your card here, where only you can see it.', talk].join(
          ' ',
        ),
      ),
      ...buttons(...seatButtons(table)),
    ],
  };
}

/** `pings` are all those whom the rules give a move in this phase, whether or not they have made it. */
export function phaseCallCard(table: PublicView, names: Names, pings: readonly string[]): Card {
  const turn = table.turns.length;
  const news =
    table.offer === null ? 'your offer.' : `${names[proposerOf(turn)]} offers ${offerWords(table.offer, names)}.`;
  return { pings, blocks: [text(...mentions(pings), `${turnTitle(turn, table)}: ${news}`), ...showButton(table)] };
}

export function restartCallCard(table: PublicView, pings: readonly string[]): Card {
  return {
    pings,
    blocks: [text(...mentions(pings), 'I had to restart. Press this for your card.'), ...showButton(table)],
  };
}

export function endCallCard(table: PublicView, pings: readonly string[]): Card {
  return { pings, blocks: [...classEndCard(table).blocks, text(...mentions(pings)), ...showButton(table)] };
}
