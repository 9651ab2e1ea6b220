import { shuffled } from '../base/random.js';
import { HOUR, MINUTE } from '../base/time.js';
import { dealValues } from '../game/deal.js';
import { bySeat, SEATS } from '../game/seat.js';
import type { Opening, Refusal, TableJournal } from './commands.js';
import { seatOf, type Table } from './state.js';

/** One set for each game of a class, so that no alias comes back as somebody else. */
const ALIASES = [
  ['Badger', 'Heron', 'Otter'],
  ['Falcon', 'Koala', 'Walrus'],
  ['Gecko', 'Lynx', 'Puffin'],
  ['Bison', 'Crane', 'Marten'],
  ['Ibis', 'Lemur', 'Panda'],
  ['Beaver', 'Newt', 'Toucan'],
];

export function lobbyExpiry(table: Table): number {
  return table.openedAt + (table.options.pace === 'live' ? 30 * MINUTE : 7 * 24 * HOUR);
}

/** Bots take the empty seats, and the order of play is drawn. */
function deal(journal: TableJournal): null {
  const { random, state } = journal;
  const people = shuffled(
    random,
    SEATS.map((seat) => state.lobby[seat] ?? null),
  );
  const aliases = shuffled(random, ALIASES[((state.classLink?.position ?? 1) - 1) % ALIASES.length] ?? []);
  return journal.write({
    type: 'dealt',
    people: bySeat((seat) => people[seat] ?? null),
    aliases: bySeat((seat) => aliases[seat] ?? ''),
    values: dealValues(random, state.options.colors),
    luck: bySeat(() => Math.floor(random() * 2 ** 48)),
  });
}

export function join(journal: TableJournal, person: string): Refusal | null {
  if (journal.state.lobby.includes(person)) return { kind: 'alreadyIn' };
  journal.write({ type: 'joined', person });
  return journal.state.lobby.length + journal.state.bots >= SEATS.length ? deal(journal) : null;
}

export function open(journal: TableJournal, opening: Opening): null {
  const { id, venue, options, bots, as, people, obeyed, away = [] } = opening;
  journal.write({ type: 'opened', id, venue, options, bots, kind: as.kind, lesson: as.classLink });
  if (obeyed) journal.write({ type: 'obeyed', order: obeyed });
  for (const person of people) join(journal, person);
  for (const { person, why } of away) {
    const seat = seatOf(journal.state.game, person);
    if (seat !== null) journal.write({ type: 'went_away', seat, why });
  }
  return null;
}

export function fill(journal: TableJournal, person: string): Refusal | null {
  return journal.state.lobby.includes(person) ? deal(journal) : { kind: 'stranger' };
}

export function withdraw(journal: TableJournal, person: string): Refusal | null {
  if (!journal.state.lobby.includes(person)) return { kind: 'stranger' };
  journal.write({ type: 'withdrew', person });
  return journal.state.lobby.length === 0 ? journal.write({ type: 'closed', why: 'cancelled' }) : null;
}
