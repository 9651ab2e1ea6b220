/** The answers to a player's commands and buttons. */
import { buttonRows, buttons, type Card, text } from '../../chat/card.js';
import { classButtonId } from '../ids/class-ids.js';
import { tableButtonId } from '../ids/table-ids.js';
import type { Names } from '../names.js';
import { clipped } from '../words.js';

export const NO_GAME = 'You are not in a game. Start one with /chips play bots=2.';
export const NO_TABLE_IN_DM = 'Nobody can join a table in a DM. Use /chips play bots=2 here, or open one in a channel.';
export const NOT_YET_SEEN = 'That came before you had seen this turn’s card, so nothing has changed. Here it is.';
export const IN_CONTROL = 'You are back in control.';
export const LEFT_LOBBY = 'You have left the table.';
export const WELCOME_BACK = 'Welcome back. The seat is yours again, and your next card is on its way.';

export function vetoTooLong(mostSeconds: number): string {
  return `veto can be at most ${mostSeconds} at this pace. A longer wait would show the others who delegated.`;
}

export function tooManySlowGames(most: number): string {
  return `You are in ${most} slow games, which is the most. Finish or leave one first.`;
}

export function gameOnCard(table: string, inDm: boolean): Card {
  return {
    blocks: [
      text(`The game is on.${inDm ? '' : ' Your values and your cards come by DM, or press this.'}`),
      ...buttons(!inDm && { id: tableButtonId(table, 'show'), label: 'Show my card' }),
    ],
  };
}

const DELEGATED = { game: 'the rest of the game', current: 'this decision', next: 'your next decision' } as const;

/** `watched` says that other people are at the table. */
export function delegatedCard(table: string, what: keyof typeof DELEGATED, watched: boolean): Card {
  const secret = watched ? ' Nobody else can tell.' : '';
  return {
    blocks: [
      text(`🤖 Your Delegate has ${DELEGATED[what]}. It will tell you what it did and why.${secret}`),
      ...buttons({ id: tableButtonId(table, 'off'), label: 'Take back control' }),
    ],
  };
}

export function spentDelegationCard(table: string): Card {
  return {
    blocks: [
      text('That decision has just been made, so nothing has changed. The next one is still yours.'),
      ...buttons({ id: tableButtonId(table, 'show'), label: 'Show my card' }),
    ],
  };
}

export interface GameChoice {
  readonly table: string;
  /** Null while the table is filling. `turn` counts from 0. */
  readonly game: { readonly turn: number; readonly turns: number; readonly names: Names } | null;
}

export function whichGameCard(games: readonly GameChoice[]): Card {
  const choices = games.slice(0, 20).map(({ table, game }) => {
    const label = game
      ? `Turn ${game.turn + 1}/${game.turns}: ${game.names.join(', ')}`
      : 'A table that is still filling';
    return { id: tableButtonId(table, 'show'), label: clipped(label, 70) };
  });
  return { blocks: [text('Which game? Pick one, and use the buttons on its card.'), ...buttonRows(choices)] };
}

/** For someone who tries to join a game while they are in this game or class. */
export function busyCard(kind: 'table' | 'class', id: string): Card {
  const buttonId = kind === 'table' ? tableButtonId : classButtonId;
  return {
    blocks: [
      text(
        `${kind === 'table' ? 'You already have a live game.' : 'You are in a class just now.'} Finish or leave it first.`,
      ),
      ...buttons(
        { id: buttonId(id, 'show'), label: 'Show my card', style: 'primary' },
        { id: buttonId(id, 'leave'), label: 'Leave it' },
      ),
    ],
  };
}
