import { shuffled } from '../base/random.js';
import { HOUR, MINUTE } from '../base/time.js';
import { dealValues } from '../game/deal.js';
import { isStandard, STANDARD_RULES } from '../game/rule-set.js';
import { bySeat, SEATS } from '../game/seat.js';
import type { Given, Opening, Refusal, TableJournal } from './commands.js';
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

/** Bots take the empty seats, and whatever is not given is drawn. */
function deal(journal: TableJournal, given: Given = {}): null {
  const { random, state } = journal;
  const people =
    given.seats ??
    shuffled(
      random,
      SEATS.map((seat) => state.lobby[seat] ?? null),
    );
  const aliases = shuffled(random, ALIASES[((state.classLink?.position ?? 1) - 1) % ALIASES.length] ?? []);
  return journal.write({
    type: 'dealt',
    people: bySeat((seat) => people[seat] ?? null),
    aliases: bySeat((seat) => aliases[seat] ?? ''),
    values: given.deal ?? dealValues(random, state.options.colors, state.rules),
    luck: given.luck ?? bySeat(() => Math.floor(random() * 2 ** 48)),
  });
}

export function join(journal: TableJournal, person: string, newcomer = false, given?: Given): Refusal | null {
  if (journal.state.lobby.includes(person)) return { kind: 'alreadyIn' };
  journal.write({ type: 'joined', person, ...(newcomer && { newcomer }) });
  return journal.state.lobby.length + journal.state.bots >= SEATS.length ? deal(journal, given) : null;
}

/** These are mistakes of the code that opens the table. Nothing that a player types can cause one. */
function checkOpening({ rules = STANDARD_RULES, options, people, bots, given }: Opening): void {
  const full = people.length + bots >= SEATS.length;
  if (given !== undefined && !full) throw new RangeError('Only a full table can be given its deal or its seats.');
  const seated = given?.seats?.filter((person) => person !== null) ?? people;
  if (seated.toSorted().join() !== people.toSorted().join())
    throw new RangeError('The seats must hold the table’s people.');
  const needsAgents = !full || bots > 0 || options.mode !== 'none' || options.emptySeat === 'plays';
  if (needsAgents && !isStandard(rules))
    throw new RangeError('Bots, stand-ins and the assistant play only by the standard rules.');
}

export function open(journal: TableJournal, opening: Opening): null {
  checkOpening(opening);
  const { id, venue, rules = STANDARD_RULES, options, bots, as, people, given, ownModes, obeyed, away = [] } = opening;
  journal.write({
    type: 'opened',
    id,
    venue,
    rules,
    options,
    bots,
    kind: as.kind,
    lesson: as.classLink,
    ...(ownModes && { ownModes }),
  });
  if (obeyed) journal.write({ type: 'obeyed', order: obeyed });
  for (const person of people) join(journal, person, opening.newcomers?.includes(person), given);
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
