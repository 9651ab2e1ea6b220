/** Private cards about a seat, apart from its decisions. */

import { bold, buttons, type Card, lines, note, onBoard, type Text, text } from '../../chat/card.js';
import { amountOf, colorsOf } from '../../game/chips.js';
import { goodName } from '../../game/scenario.js';
import { othersOf } from '../../game/seat.js';
import type { Away } from '../../table/events.js';
import type { Help } from '../../table/options.js';
import type { PrivateView, PublicView } from '../../table/views.js';
import { tableButtonId, turnButtonId } from '../ids/table-ids.js';
import type { Names } from '../names.js';
import { colorName, goods, listed, money } from '../words.js';
import { styleNote } from './advice.js';
import { gameLabel, privateStory, standInNotes, timeOf, turnTitle, valuesBlock } from './board.js';
import { briefBlocks } from './story.js';
import { gainSoFar, waitingWords } from './waiting.js';

export const HELP_LINES: Readonly<Record<Help, Text>> = {
  advisor: ['💡 The ', bold('Advisor'), ' suggests a move.'],
  coach: ['🎓 The ', bold('Coach'), ' comments on your own.'],
  delegate: ['🤖 The ', bold('Delegate'), ' moves for you.'],
  hint: ['🔎 A ', bold('hint'), ' says what the others may want, but names no move.'],
};

function worthHeading({ scenario }: Names): string {
  return scenario ? 'One of each is worth this much to you:' : 'One chip is worth this much to you:';
}

function worthLines({ table, values }: PrivateView): Text[] {
  return colorsOf(values).map(
    (color): Text => [`${colorName(color, table.options)} `, bold(money(amountOf(values, color)))],
  );
}

/** Where `explain` is off. It is part of a study's treatment, so it must not change. */
function fixedValuesCard(view: PrivateView, names: Names): Card {
  const { table, seat, helps } = view;
  const worth = worthLines(view);
  const rivals = listed(othersOf(seat).map((other) => names[other]));
  const alias = table.options.aliases ? `You are ${names[seat]}. ` : '';
  const style = helps.length > 0 && styleNote(table.options);
  return {
    title: [gameLabel(table), 'Your private values'].filter(Boolean).join(' · '),
    blocks: [
      ...briefBlocks(table.options.scenario, view.values, table.kind !== 'class'),
      lines(worthHeading(names), ...worth),
      text(
        `${alias}You play with ${rivals}. Everyone starts with ${table.rules.startingChips} of each${names.scenario ? '' : ' colour'}. Trade what you value less for what you value more.`,
      ),
      ...(helps.length > 0
        ? [lines(...helps.map((help) => HELP_LINES[help]), 'Nobody can see whether you use AI.')]
        : []),
      ...(style ? [note(style)] : []),
      ...buttons(...seatButtons(table)),
    ],
  };
}

/** A class has had the rules already, so only a casual newcomer is told the aim here. The rest come with the first moves. */
export function valuesCard(view: PrivateView, names: Names): Card {
  const { table, seat, helps, isFirstGame } = view;
  if (!table.options.explain) return fixedValuesCard(view, names);
  const isNewcomer = isFirstGame && table.kind !== 'class';
  const green = names.scenario ? `One ${goodName('green', names, 1)}` : 'Green';
  const values = `${green} is ${money(table.rules.greenValue)} to everyone, but the others have their own values for the rest.`;
  const aim = `📖 Trade to make your ${goods(names)} worth more to you. ${values}`;
  const isStyleNews = isFirstGame || table.options.assistant.style !== 'balanced';
  const style = helps.some((help) => help !== 'hint') && isStyleNews && styleNote(table.options);
  const helping = isNewcomer || table.kind === 'class' ? helps.map((help) => HELP_LINES[help]) : [];
  return {
    title: [gameLabel(table), 'Your private values'].filter(Boolean).join(' · '),
    blocks: [
      ...briefBlocks(table.options.scenario, view.values, table.kind !== 'class').map((block) =>
        onBoard(table.id, block),
      ),
      onBoard(table.id, lines(...(isNewcomer ? [worthHeading(names)] : []), ...worthLines(view))),
      ...(table.options.aliases ? [text(`You are ${names[seat]}.`)] : []),
      ...(isNewcomer ? [text(aim)] : []),
      ...(helping.length > 0 ? [lines(...helping, ...(isNewcomer ? ['Nobody can see whether you use AI.'] : []))] : []),
      ...(style ? [note(style)] : []),
      ...buttons(...seatButtons(table)),
    ],
  };
}

export function seatButtons({ id }: Pick<PublicView, 'id'>): { id: string; label: string }[] {
  return [
    { id: tableButtonId(id, 'show'), label: 'Show my card' },
    { id: tableButtonId(id, 'rules'), label: 'Rules' },
    { id: tableButtonId(id, 'leave'), label: 'Leave' },
  ];
}

/** The turns that a hint and an explanation would be about, where there is one to be had. */
export function moreCard(
  view: PrivateView,
  names: Names,
  { hintTurn, whyTurn }: { hintTurn?: number; whyTurn?: number },
): Card {
  const table = view.table.id;
  return {
    blocks: [
      ...briefBlocks(view.table.options.scenario, view.values, false),
      ...(view.table.options.explain ? [valuesBlock(view, names)] : []),
      text('If you leave, a stand-in takes your seat until you come back.'),
      ...buttons(
        hintTurn !== undefined && { id: turnButtonId(table, hintTurn, 'hint'), label: 'Hint' },
        whyTurn !== undefined && { id: turnButtonId(table, whyTurn, 'why'), label: 'Why?' },
        ...seatButtons({ id: table }),
      ),
    ],
  };
}

/** For a player with nothing to decide. It never says who has answered. */
export function waitingCard(view: PrivateView, names: Names): Card {
  const { table, delegate } = view;
  const turn = table.turns.length;
  const last = table.turns.at(-1);
  const handed = delegate === 'game' ? 'the rest of the game' : 'your next decision';
  return {
    title: turnTitle(turn, table),
    blocks: [
      ...(last === undefined ? [] : [text(`Turn ${turn}: ${privateStory(view, turn - 1, last, names)}`)]),
      onBoard(table.id, valuesBlock(view, names)),
      text(waitingWords(view, names)),
      ...(delegate === 'off' ? [] : [text(`🤖 Your Delegate has ${handed}.`)]),
      note([gainSoFar(view), ...standInNotes(table, names)].join(' ')),
      ...buttons(
        delegate !== 'off' && { id: tableButtonId(table.id, 'off'), label: 'Take back control' },
        ...seatButtons(table),
      ),
    ],
  };
}

export function awayCard(table: PublicView, why: Away): Card {
  if (why === 'removed') return { blocks: [text('The host has taken you out of this game.')] };
  const seat =
    table.options.emptySeat === 'plays' ? 'a stand-in is playing your seat' : 'your seat passes and declines';
  return {
    blocks: [
      text(
        `${why === 'missed' ? 'You missed two moves in a row' : 'You left'}, so ${seat}. Come back whenever you like.`,
      ),
      ...buttons({ id: tableButtonId(table.id, 'back'), label: 'I’m back', style: 'primary' }),
    ],
  };
}

export function reminderCard(table: PublicView, deadline: number): Card {
  return {
    blocks: [
      text('⏱️ It is your move, until ', timeOf(table, deadline), '.'),
      ...buttons({ id: tableButtonId(table.id, 'show'), label: 'Show my card', style: 'primary' }),
    ],
  };
}
