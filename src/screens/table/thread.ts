/** Public cards. They take only the public view, so they cannot hold a value or a sign of AI. */

import { type Block, type Button, bold, buttons, type Card, lines, note, type Span, text } from '../../chat/card.js';
import { colorsFor } from '../../game/chips.js';
import { holdingsAfter, proposerOf, type Turn } from '../../game/rules.js';
import type { TableOptions } from '../../table/options.js';
import type { SeatChange } from '../../table/state.js';
import type { LobbyView, PublicView } from '../../table/views.js';
import { tableButtonId } from '../ids/table-ids.js';
import { type Directory, type Names, personName, userIds } from '../names.js';
import { counted, duration, gameBegun, gameTitle, listed, modeName, offerWords } from '../words.js';
import { holdingsBlock, timeOf, turnStory, turnTitle } from './board.js';
import { seatButtons } from './seat.js';

function terms({ scenario, colors, mode, offerMs, answerMs, vetoMs }: TableOptions): Block {
  const clocks =
    offerMs === answerMs
      ? `${duration(offerMs)} a move`
      : `${duration(offerMs)} to offer, ${duration(answerMs)} to answer`;
  const veto = vetoMs > 0 ? ` · ${duration(vetoMs)} to stop a Delegate` : '';
  return note(`${colors} ${scenario ? 'goods' : 'colours'} · ${modeName(mode)} · ${clocks}${veto}`);
}

export function lobbyCard(lobby: LobbyView, directory: Directory): Card {
  const title = gameTitle(lobby.options);
  if (lobby.ended !== null) {
    return {
      title,
      blocks: [
        text(
          `This table closed ${lobby.ended === 'expired' ? 'before it filled' : 'before it began'}. Start another with /chips play.`,
        ),
      ],
    };
  }
  const seated = [...lobby.people.map((person) => personName(directory, person)), ...(lobby.bots > 0 ? ['a bot'] : [])];
  return {
    title,
    blocks: [
      text(
        lobby.options.scenario?.story ?? 'Three players trade chips that each values differently.',
        ' Nine turns, and everyone can gain.',
      ),
      text(`At the table: ${listed(seated)}. `, bold(`${counted(3 - seated.length, 'seat')} free.`)),
      terms(lobby.options),
      ...buttons(
        { id: tableButtonId(lobby.id, 'join'), label: 'Join', style: 'primary' },
        { id: tableButtonId(lobby.id, 'fill'), label: 'Fill with bots' },
        { id: tableButtonId(lobby.id, 'rules'), label: 'Rules' },
        { id: tableButtonId(lobby.id, 'leave'), label: 'Leave' },
      ),
    ],
  };
}

export function lobbyWaitCard(lobby: LobbyView, invite: Button | false = false): Card {
  return {
    blocks: [
      text(
        'You are at the table. The game starts when it is full, and the table stays open until ',
        timeOf(lobby, lobby.expiresAt),
        '.',
      ),
      ...buttons({ id: tableButtonId(lobby.id, 'fill'), label: 'Fill with bots', style: 'primary' }, invite, {
        id: tableButtonId(lobby.id, 'leave'),
        label: 'Leave',
      }),
    ],
  };
}

export function tableTitle({ classLink }: PublicView, names: Names): string {
  return classLink === null
    ? `${names.scenario?.title ?? 'Chips'}: ${names.join(', ')}`
    : `Table ${classLink.number} · Game ${classLink.position}`;
}

/** The message that the thread hangs from. */
export function anchorCard(table: PublicView, names: Names): Card {
  if (table.kind === 'class')
    return {
      blocks: [text(bold(tableTitle(table, names)), `: ${listed(names)}`), ...buttons(seatButtons(table)[0] ?? null)],
    };
  const playing = table.ended === null;
  return {
    title: gameTitle(names),
    blocks: [
      text(`${listed(names)} ${playing ? 'are playing. Follow the game' : 'played. The result is'} in the thread.`),
      terms(table.options),
      ...(playing ? buttons(...seatButtons(table)) : []),
    ],
  };
}

function mentions(table: PublicView, directory: Directory): { spans: Span[]; pings: string[] } {
  const pings = userIds(
    directory,
    table.chairs.map((chair) => chair.person),
  );
  return { spans: pings.flatMap((mention) => [{ mention }, ' ']), pings };
}

/** A class's thread has no readers but its players, whose own cards show the chips and whose turn it is. */
function isBrief({ kind, options }: PublicView): boolean {
  return kind === 'class' && options.explain;
}

export function openingCard(table: PublicView, names: Names, directory: Directory): Card {
  const { spans, pings } = mentions(table, directory);
  return {
    summary: gameBegun(names),
    pings,
    blocks: [
      text(...spans, `The game is on. You propose in this order, three times each: ${names.join(', ')}.`),
      ...(isBrief(table)
        ? []
        : [holdingsBlock(holdingsAfter(colorsFor(table.options.colors), [], table.rules), names)]),
      note(
        `Your values and your moves come to you privately. ${table.options.talk ? 'You may talk here.' : 'Please don’t talk during the game.'}`,
      ),
      ...buttons(...seatButtons(table)),
    ],
  };
}

function changeWords({ options }: PublicView, { seat, change }: SeatChange, names: Names): string {
  if (change === 'back') return `${names[seat]} is back.`;
  if (change === 'seated') return `${names[seat]} takes a bot’s seat.`;
  return `${names[seat]} is away, so ${options.emptySeat === 'plays' ? 'a stand-in takes the seat' : 'the seat passes and declines'}.`;
}

/** One merged summary a turn. */
export function turnCard(table: PublicView, index: number, turn: Turn, names: Names): Card {
  const changes = new Set(
    table.changes.filter((each) => each.turn === index).map((each) => changeWords(table, each, names)),
  );
  const story = lines([bold(turnTitle(index, table))], turnStory(index, turn, names), ...changes);
  if (isBrief(table)) return { blocks: [story] };
  const holdings = holdingsAfter(colorsFor(table.options.colors), table.turns.slice(0, index + 1), table.rules);
  return {
    blocks: [
      story,
      ...(turn.partner === null ? [] : [holdingsBlock(holdings, names)]),
      ...(index + 1 < table.rules.turns ? [note(`Next to offer: ${names[proposerOf(index + 1)]}`)] : []),
    ],
  };
}

/** Stands in for a DM. It calls everyone, so that it says nothing of who has yet to move. */
export function beaconCard(table: PublicView, names: Names, directory: Directory, reminder: boolean): Card {
  const { spans, pings } = mentions(table, directory);
  const turn = table.turns.length;
  const proposer = names[proposerOf(turn)];
  const news =
    table.offer === null ? `${proposer} is to offer.` : `${proposer} offers ${offerWords(table.offer, names)}.`;
  const words = `${turnTitle(turn, table)}: ${news}${reminder ? ' Time is running short.' : ''}`;
  return {
    pings,
    blocks: [
      text(...spans, words),
      ...buttons({ id: tableButtonId(table.id, 'show'), label: 'Show my card', style: 'primary' }),
    ],
  };
}
