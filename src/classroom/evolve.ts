import type { Away } from '../table/events.js';
import type { ClassEvent, Stage } from './events.js';
import type { Protocol } from './protocol.js';
import type { Announcement, Classroom, ClassTable, Participant } from './state.js';
import { questionsOf } from './steps.js';

type EventOf<T extends ClassEvent['type']> = Extract<ClassEvent, { type: T }>;

function withParticipant(
  room: Classroom,
  person: string,
  change: (old: Participant) => Partial<Participant>,
): Classroom {
  const old = room.participants.get(person);
  if (old === undefined) throw new Error('An event names someone who never joined.');
  return { ...room, participants: new Map(room.participants).set(person, { ...old, ...change(old) }) };
}

function withEveryone(room: Classroom, change: (old: Participant) => Partial<Participant>): Classroom {
  return {
    ...room,
    participants: new Map([...room.participants].map(([person, old]) => [person, { ...old, ...change(old) }])),
  };
}

function withTable(room: Classroom, table: ClassTable): Classroom {
  return { ...room, tables: new Map(room.tables).set(table.id, table) };
}

function tableNamed(room: Classroom, id: string | null | undefined): ClassTable {
  const table = room.tables.get(id ?? '');
  if (table === undefined) throw new Error('An event names a table that was never formed.');
  return table;
}

function announce(room: Classroom, at: number, announcement: Announcement): Classroom {
  return { ...room, announcements: [...room.announcements, { ...announcement, at }] };
}

/** Consent to other words, or an answer to another question, no longer counts. */
function reconfigure(room: Classroom, protocol: Protocol): Classroom {
  const asked = (from: Protocol, stage: Stage, id: string): string =>
    JSON.stringify(questionsOf(from, stage).find((question) => question.id === id));
  const next = withEveryone(room, (old) => ({
    consentedAt: protocol.consent === room.protocol.consent ? old.consentedAt : null,
    answers: old.answers.filter(
      ({ stage, question }) => asked(protocol, stage, question) === asked(room.protocol, stage, question),
    ),
  }));
  return {
    ...next,
    protocol,
    keepDays: protocol.keepDays === room.protocol.keepDays ? room.keepDays : protocol.keepDays,
  };
}

function formTable(
  room: Classroom,
  { table: id, number, groupId, order, position, people }: EventOf<'table_formed'>,
): Classroom {
  const mode = room.start?.orders[order]?.[position - 1];
  if (mode === undefined) throw new Error('A table was formed outside the order of games.');
  const away = people.flatMap((person): { person: string; why: Away }[] => {
    const status = room.participants.get(person)?.status;
    return status === 'left' || status === 'missed' || status === 'removed' ? [{ person, why: status }] : [];
  });
  const ordersBefore = room.orders.length;
  const formed = withTable(room, {
    id,
    number,
    groupId,
    order,
    position,
    mode,
    founders: people,
    people,
    away,
    ordersBefore,
    end: null,
  });
  return people.reduce(
    (next, person) => withParticipant(next, person, (old) => ({ tables: [...old.tables, id] })),
    formed,
  );
}

function settleSeat(room: Classroom, { person, taken }: EventOf<'seat_settled'>): Classroom {
  const table = tableNamed(room, room.participants.get(person)?.offered);
  const next = withParticipant(room, person, (old) => ({ offered: null, tables: taken ? [table.id] : old.tables }));
  return taken ? withTable(next, { ...table, people: [...table.people, person] }) : next;
}

function order(room: Classroom, { table, order: given, at }: EventOf<'ordered'>): Classroom {
  const next = { ...room, orders: [...room.orders, { table, order: given }] };
  if (given.kind === 'pause') return announce({ ...next, paused: true, pausedAt: at }, at, { kind: 'paused' });
  return given.kind === 'resume'
    ? announce({ ...next, paused: false, resumedAt: at }, at, { kind: 'resumed', finishAt: room.finishAt })
    : next;
}

function evolvePerson(room: Classroom, event: Extract<ClassEvent, { person: string }>): Classroom {
  const { person, at } = event;
  switch (event.type) {
    case 'host_added':
      return { ...room, hosts: [...room.hosts, person] };
    case 'desk_opened':
      return { ...room, desks: new Map(room.desks).set(person, (room.desks.get(person) ?? 0) + 1) };
    case 'joined': {
      const fresh = { timesAway: 0, consentedAt: null, readRules: false, answers: [], tables: [], offered: null };
      const joined: Participant = {
        person,
        joinedAt: at,
        activeAt: at,
        lot: event.lot,
        status: 'present',
        ...fresh,
        preferred: null,
        listing: null,
      };
      return { ...room, participants: new Map(room.participants).set(person, joined) };
    }
    case 'consented':
      return withParticipant(room, person, () => ({ activeAt: at, consentedAt: at }));
    case 'read_rules':
      return withParticipant(room, person, () => ({ activeAt: at, readRules: true }));
    case 'answered':
      return withParticipant(room, person, (old) => ({
        activeAt: at,
        answers: [...old.answers, { ...event.answer, at }],
      }));
    case 'preferred':
      return withParticipant(room, person, () => ({ activeAt: at, preferred: event.preference }));
    case 'status_set': {
      const leaving = event.status === 'left' || event.status === 'missed' ? 1 : 0;
      return withParticipant(room, person, (old) => ({
        activeAt: at,
        status: event.status,
        timesAway: old.timesAway + leaving,
      }));
    }
    case 'seat_offered':
      return withParticipant(room, person, () => ({ offered: event.table }));
    case 'seat_settled':
      return settleSeat(room, event);
    case 'listed':
      return withParticipant(room, person, () => ({ listing: { row: event.row, claimed: event.claimed } }));
  }
}

function newClassroom({ id, venue, host, protocol, at }: EventOf<'opened'>): Classroom {
  return {
    id,
    venue,
    openedAt: at,
    hosts: [host],
    desks: new Map(),
    protocol,
    start: null,
    participants: new Map(),
    tables: new Map(),
    orders: [],
    announcements: [],
    paused: false,
    pausedAt: 0,
    resumedAt: 0,
    finishAt: null,
    calledAt: null,
    roster: null,
    keepDays: protocol.keepDays,
    wrappedAt: null,
    end: null,
  };
}

export function evolveClass(room: Classroom | null, event: ClassEvent): Classroom {
  if (event.type === 'opened') return newClassroom(event);
  if (room === null) throw new Error(`A class cannot begin with "${event.type}".`);
  if ('person' in event) return evolvePerson(room, event);
  const { at } = event;
  switch (event.type) {
    case 'configured':
      return reconfigure(room, event.protocol);
    case 'started':
      return { ...room, protocol: event.protocol, start: { at, hash: event.hash, orders: event.orders } };
    case 'table_formed':
      return formTable(room, event);
    case 'table_ended':
      return withTable(room, { ...tableNamed(room, event.table), end: { at, results: event.results } });
    case 'ordered':
      return order(room, event);
    case 'finish_set':
      return announce({ ...room, finishAt: event.finishAt, pausedAt: at }, at, {
        kind: 'finishBy',
        finishAt: event.finishAt,
      });
    case 'broadcast':
      return announce(room, at, { kind: 'message', note: event.note });
    case 'called':
      return { ...room, calledAt: at };
    case 'roster_set':
      return { ...withEveryone(room, () => ({ listing: null })), roster: event.note };
    case 'keep_set':
      return { ...room, keepDays: event.days };
    case 'wrapped':
      return { ...room, wrappedAt: at, paused: false };
    case 'ended': {
      const ended = { ...room, paused: false, end: { at, why: event.why } };
      return event.why === 'cancelled' ? announce(ended, at, { kind: 'cancelled' }) : ended;
    }
  }
}
