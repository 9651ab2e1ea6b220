import { UserError } from '../../chat/user-error.js';
import { type Classroom, isOpen } from '../../classroom/state.js';
import { FORGOTTEN, FORGOTTEN_BUT_LISTED, ONLY_HOST } from '../../screens/forget.js';
import type { Person } from '../../store/store.js';
import { eraseDailyGames } from '../context/daily.js';
import { leaveTables } from '../context/leave-tables.js';
import { saveRoster } from '../context/rosters.js';
import type { Services } from '../context/services.js';
import type { Caller } from './caller.js';
import { forgetInClass } from './class/erase-row.js';

async function classesOf({ store, classes }: Services, person: Person): Promise<Classroom[]> {
  const heads = await store.streams.list({ kind: 'class', members: [person.id] });
  return (await Promise.all(heads.map(({ id }) => classes.read(id)))).filter((classroom) => classroom !== null);
}

async function isLastHost({ people }: Services, classroom: Classroom, person: Person): Promise<boolean> {
  return classroom.hosts.includes(person.id) && (await people.lookUp(classroom.hosts)).size === 1;
}

/** Erases a user in every server. Their moves stay in the games, under an id that no longer points to anyone. */
export async function forget(caller: Caller): Promise<unknown> {
  const { services, input } = caller;
  const people = await services.people.find(input.sender.platform, input.sender.userId);
  const places: { person: Person; classroom: Classroom; lastHost: boolean }[] = [];
  for (const person of people) {
    for (const classroom of await classesOf(services, person))
      places.push({ person, classroom, lastHost: await isLastHost(services, classroom, person) });
  }
  if (places.some(({ classroom, lastHost }) => lastHost && isOpen(classroom))) {
    throw new UserError(ONLY_HOST);
  }
  let words = FORGOTTEN;
  for (const { person, classroom, lastHost } of places) {
    if ((await forgetInClass(services, classroom, person)) === 'requested') words = FORGOTTEN_BUT_LISTED;
    await services.classes.act(classroom.id, { kind: 'student', person: person.id, action: { kind: 'leave' } });
    // With its last host gone, nobody could ever delete the class list, so it goes now.
    if (lastHost && classroom.roster !== null) await saveRoster(services, classroom, classroom.roster, null);
  }
  for (const person of people) await leaveTables(services, person.id);
  for (const person of people) await eraseDailyGames(services, person);
  await services.people.erase(people);
  return caller.reply(words);
}
