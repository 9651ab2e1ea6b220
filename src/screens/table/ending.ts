import { type Block, bold, buttons, type Card, lines, note, text } from '../../chat/card.js';
import { amountOf, colorsOf } from '../../game/chips.js';
import { PUBLISHED_SURPLUS } from '../../game/published.js';
import { goodName } from '../../game/scenario.js';
import { totalGain } from '../../game/score.js';
import { SEATS, type Seat, seatLetter } from '../../game/seat.js';
import type { PrivateView, PublicView, Reveal } from '../../table/views.js';
import { tableButtonId } from '../ids/table-ids.js';
import type { Names } from '../names.js';
import { colorName, money, percent, signedMoney } from '../words.js';
import { privateStory } from './board.js';

function shareBlock({ options }: PublicView, { gains, optimum, scaledSurplus }: Reveal): Block[] {
  if (scaledSurplus === null) return [text('On this deal no trade could help one of you without hurting another.')];
  const people = percent(PUBLISHED_SURPLUS.People[options.colors].mean);
  return [
    text(
      `Together you gained ${money(totalGain(gains))} of a possible ${money(optimum)}: `,
      bold(`${percent(scaledSurplus)} of the optimum`),
      '.',
    ),
    note(
      `${options.scenario ? `Each ${goodName('green', options, 1)}` : 'Green'} was $0.50 to all. People in the published study reached ${people} on average.`,
    ),
  ];
}

function revealBlocks(table: PublicView, reveal: Reveal, names: Names, own?: Seat): Block[] {
  const seats = SEATS.map((seat) => {
    const values = colorsOf(reveal.values[seat])
      .filter((color) => color !== 'green')
      .map((color) => `${colorName(color, names)} ${money(amountOf(reveal.values[seat], color))}`);
    // The chart labels seats by letter.
    const name = seat === own ? 'You' : names[seat];
    const label = table.chairs[seat].person === null ? name : `${name} (${seatLetter(seat)})`;
    return lines([bold(`${label}: ${signedMoney(reveal.gains[seat])}`)], values.join(' · '));
  });
  return [
    ...seats,
    ...shareBlock(table, reveal),
    ...buttons(
      { id: tableButtonId(table.id, 'review'), label: 'My review', style: 'primary' },
      { id: tableButtonId(table.id, 'rematch'), label: 'Rematch' },
    ),
  ];
}

export function revealCard(table: PublicView, reveal: Reveal, names: Names): Card {
  return { title: 'Game over: gains and values', blocks: revealBlocks(table, reveal, names) };
}

export function privateRevealCard(view: PrivateView, reveal: Reveal, names: Names): Card {
  const { table } = view;
  const last = table.turns.at(-1);
  const story =
    last === undefined
      ? []
      : [text(`Turn ${table.turns.length}: ${privateStory(view, table.turns.length - 1, last, names)}`)];
  return {
    title: `Game over: ${signedMoney(view.gain)} for you`,
    blocks: [...story, ...revealBlocks(table, reveal, names, view.seat)],
  };
}

/** A class's table reveals nothing in public. */
export function classEndCard({ ended }: PublicView): Card {
  return {
    blocks: [
      text(ended === 'finished' ? 'Game over. Your result comes to you privately.' : 'The host has ended this game.'),
    ],
  };
}

export function noChannelCard(): Card {
  return {
    blocks: [
      text(
        'I can’t post in that channel, so I have called it off. Invite me to the channel, or let me post there, then try again.',
      ),
    ],
  };
}
