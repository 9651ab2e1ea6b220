import { withoutRow } from '../classroom/roster/roster.js';
import { type Classroom, isOpen } from '../classroom/state.js';
import type { Person } from '../store/store.js';
import { isPlaying } from '../table/state.js';
import { type Caller, Objection } from './caller.js';
import { rosterOf, rowsOf, saveRoster } from './rosters.js';
import type { Services } from './services.js';

/** Its people go too, unless they have played elsewhere. The class goes last, so that a stop half-way can be made good. */
export async function deleteClass({ store, tables, classes, people }: Services, room: Classroom): Promise<void> {
  for (const { id } of await store.streams.list({ kind: 'table', classId: room.id })) {
    await store.streams.remove(id);
    tables.evict(id);
  }
  const strangers: Person[] = [];
  for (const person of (await people.lookUp([...room.participants.keys()])).values()) {
    const streams = await store.streams.list({ members: [person.id], limit: 2 });
    if (streams.length === 1 && !room.hosts.includes(person.id)) strangers.push(person);
  }
  await people.erase(strangers);
  await store.streams.remove(room.id);
  classes.evict(room.id);
}

async function classesOf({ store, classes }: Services, person: Person): Promise<Classroom[]> {
  const heads = await store.streams.list({ kind: 'class', members: [person.id] });
  return (await Promise.all(heads.map(({ id }) => classes.read(id)))).filter((room) => room !== null);
}

async function withdraw(services: Services, room: Classroom, person: Person): Promise<void> {
  if (!room.participants.has(person.id)) return;
  const roster = await rosterOf(services, room);
  const row = roster && (await rowsOf(services, room, roster)).get(person.id);
  if (roster && room.roster !== null && typeof row === 'number')
    await saveRoster(services, room, room.roster, withoutRow(roster, row));
  await services.classes.act(room.id, { kind: 'student', person: person.id, action: { kind: 'leave' } });
}

async function isLastHost({ people }: Services, room: Classroom, person: Person): Promise<boolean> {
  return room.hosts.includes(person.id) && (await people.lookUp(room.hosts)).size === 1;
}

/** Erases a user in every server. Their games stay whole, under a pseudonym that leads to nobody. */
export async function forget({ services, input }: Caller): Promise<void> {
  const { store, tables } = services;
  const people = await services.people.find(input.sender.platform, input.sender.userId);
  const places: { person: Person; room: Classroom; lastHost: boolean }[] = [];
  for (const person of people) {
    for (const room of await classesOf(services, person))
      places.push({ person, room, lastHost: await isLastHost(services, room, person) });
  }
  if (places.some(({ room, lastHost }) => lastHost && isOpen(room))) {
    throw new Objection('You are the only host of a class that is still open. Please finish or cancel it first.');
  }
  for (const { person, room, lastHost } of places) {
    await withdraw(services, room, person);
    // Nobody would be left who could delete its list of names.
    if (lastHost && room.roster !== null) await store.notes.remove(room.id, room.roster);
  }
  for (const person of people) {
    for (const { id } of await store.streams.list({
      kind: 'table',
      members: [person.id],
      ended: false,
      classId: null,
    })) {
      const table = await tables.read(id);
      if (table !== null && isPlaying(table, person.id))
        await tables.act(id, { kind: 'player', person: person.id, action: { kind: 'leave' } });
    }
  }
  await services.people.erase(people);
}
