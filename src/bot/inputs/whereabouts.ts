/** Which game or class a command means. */

import { UserError } from '../../chat/user-error.js';
import type { Classroom, Participant } from '../../classroom/state.js';
import { isOpen } from '../../classroom/state.js';
import { closingStep, hasPlayedOut } from '../../classroom/steps.js';
import { Receipts } from '../../engine/receipts.js';
import { seatNames } from '../../screens/names.js';
import { busyCard, type GameChoice, tooManySlowGames, whichGameCard } from '../../screens/table/replies.js';
import type { Person } from '../../store/store.js';
import type { Pace } from '../../table/options.js';
import { isPlaying, peopleAt, type Table } from '../../table/state.js';
import { publicView } from '../../table/views.js';
import { THREAD } from '../context/post-keys.js';
import type { Caller } from './caller.js';

const MOST_SLOW_GAMES = 10;
/** How far back a thread is looked for among finished games. */
const RECENT_GAMES = 20;

export interface AtTable {
  readonly table: Table;
  readonly person: Person;
}

export interface InClass {
  readonly classroom: Classroom;
  readonly person: Person;
  readonly participant: Participant;
}

export async function tablesOfCaller(caller: Caller, filter: { ended?: boolean; limit?: number }): Promise<AtTable[]> {
  const people = await caller.people();
  const found: AtTable[] = [];
  for (const { id } of await caller.streams({ kind: 'table', ...filter })) {
    const table = await caller.services.tables.read(id);
    const person = table && people.find((each) => peopleAt(table).includes(each.id));
    if (table && person) found.push({ table, person });
  }
  return found;
}

export async function classesOfCaller(caller: Caller, filter: { ended?: boolean; limit?: number }): Promise<InClass[]> {
  const people = await caller.people();
  const classrooms = await Promise.all(
    (await caller.streams({ kind: 'class', ...filter })).map(({ id }) => caller.services.classes.read(id)),
  );
  return classrooms.flatMap((classroom) =>
    people.flatMap((person) => {
      const participant = classroom?.participants.get(person.id);
      return classroom?.classes === null && participant ? [{ classroom, person, participant }] : [];
    }),
  );
}

/** The sender's game whose thread they typed in. */
export async function tableOfThread(caller: Caller): Promise<AtTable | null> {
  const { services, input } = caller;
  if (input.place.thread === undefined) return null;
  for (const { id } of await caller.streams({ kind: 'table', limit: RECENT_GAMES })) {
    if ((await Receipts.load(services.store, id)).get(THREAD)?.place?.thread !== input.place.thread) continue;
    const table = await services.tables.read(id);
    const person = table && (await caller.known(table.venue));
    return table && person && { table, person };
  }
  return null;
}

async function whichGame({ services }: Caller, games: readonly AtTable[]): Promise<UserError> {
  const people = await services.people.lookUp(games.flatMap(({ table }) => peopleAt(table)));
  const choices = games.map(({ table }): GameChoice => {
    const { id, game } = table;
    return {
      table: id,
      game: game && {
        turn: game.turns.length,
        turns: game.rules.turns,
        names: seatNames(publicView(table, game), people),
      },
    };
  });
  return new UserError(whichGameCard(choices));
}

/** The game of this thread, else their live game. */
async function threadOrLiveTable(caller: Caller): Promise<AtTable | null> {
  const here = await tableOfThread(caller);
  if (here !== null) return here;
  const games = await tablesOfCaller(caller, { ended: false });
  const live = games.filter(({ table, person }) => table.options.pace === 'live' && isPlaying(table, person.id));
  return live.find(({ table }) => table.kind === 'class') ?? live[0] ?? null;
}

/** Their only game. With several, it asks which. */
async function onlyTable(caller: Caller): Promise<AtTable | null> {
  const games = await tablesOfCaller(caller, { ended: false });
  if (games.length > 1) throw await whichGame(caller, games);
  return games[0] ?? null;
}

/** Refuses unless the sender has room for another game. `joining` is the table or class that they are about to join. */
export async function requireFreeFor(caller: Caller, pace: Pace | 'class', joining: string | null): Promise<void> {
  const games = (await tablesOfCaller(caller, { ended: false })).filter(
    ({ table, person }) =>
      isPlaying(table, person.id) &&
      (joining === null || (table.id !== joining && table.classLink?.classId !== joining)),
  );
  if (pace === 'slow') {
    if (games.filter(({ table }) => table.options.pace === 'slow').length < MOST_SLOW_GAMES) return;
    throw new UserError(tooManySlowGames(MOST_SLOW_GAMES));
  }
  const live = games.find(({ table }) => table.options.pace === 'live')?.table.id;
  if (live !== undefined) throw new UserError(busyCard('table', live));
  const other = (await classesOfCaller(caller, { ended: false })).find(
    ({ classroom, participant }) =>
      classroom.id !== joining &&
      isOpen(classroom) &&
      classroom.homework === null &&
      participant.status === 'present' &&
      !hasPlayedOut(classroom, participant) &&
      (pace === 'class' || classroom.start !== null),
  )?.classroom.id;
  if (other !== undefined) throw new UserError(busyCard('class', other));
}

/** The class that they are in, or their last one if it still has a question for them. */
async function currentClassSeat(caller: Caller): Promise<InClass | null> {
  const all = await classesOfCaller(caller, { ended: false });
  const live = all.filter(({ classroom }) => classroom.homework === null);
  const going = live.length > 0 ? live : all.filter(({ classroom }) => isOpen(classroom));
  const meant = going.find(({ participant }) => participant.status === 'present') ?? going[0];
  if (meant !== undefined) return meant;
  const [last] = await classesOfCaller(caller, { ended: true, limit: 2 });
  return last && (closingStep(last.classroom, last.participant)?.kind ?? 'done') !== 'done' ? last : null;
}

/** The game that a command means, and if there is none, the class. A class that is under way comes before a slow game. */
export async function currentGameOf(caller: Caller): Promise<{ at: AtTable | null; inClass: InClass | null }> {
  const live = await threadOrLiveTable(caller);
  if (live !== null) return { at: live, inClass: null };
  const inClass = await currentClassSeat(caller);
  const busy =
    inClass?.classroom.homework === null && inClass.classroom.start !== null && inClass.classroom.end === null;
  return { at: busy ? null : await onlyTable(caller), inClass };
}
