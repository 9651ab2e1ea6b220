import type { Away } from '../table/events.js';
import type { ClassEvent, Stage } from './events.js';
import { evolveHomework } from './homework-state.js';
import { evolveStay, stayOf } from './prolific/stay.js';
import type { Protocol } from './protocol.js';
import type { Announcement, Classroom, ClassTable, Participant } from './state.js';
import { questionsOf } from './steps.js';

type EventOf<T extends ClassEvent['type']> = Extract<ClassEvent, { type: T }>;

function withParticipant(
  classroom: Classroom,
  person: string,
  change: (old: Participant) => Partial<Participant>,
): Classroom {
  const old = classroom.participants.get(person);
  if (old === undefined) throw new Error('An event names someone who never joined.');
  return { ...classroom, participants: new Map(classroom.participants).set(person, { ...old, ...change(old) }) };
}

function withEveryone(classroom: Classroom, change: (old: Participant) => Partial<Participant>): Classroom {
  return {
    ...classroom,
    participants: new Map([...classroom.participants].map(([person, old]) => [person, { ...old, ...change(old) }])),
  };
}

function withTable(classroom: Classroom, table: ClassTable): Classroom {
  return { ...classroom, tables: new Map(classroom.tables).set(table.id, table) };
}

function tableNamed(classroom: Classroom, id: string | null | undefined): ClassTable {
  const table = classroom.tables.get(id ?? '');
  if (table === undefined) throw new Error('An event names a table that was never formed.');
  return table;
}

function announce(classroom: Classroom, at: number, announcement: Announcement): Classroom {
  return { ...classroom, announcements: [...classroom.announcements, { ...announcement, at }] };
}

/** Consent to other words, or an answer to another question, no longer counts. */
function reconfigure(classroom: Classroom, protocol: Protocol): Classroom {
  const asked = (from: Protocol, stage: Stage, id: string): string =>
    JSON.stringify(questionsOf(from, stage).find((question) => question.id === id));
  const next = withEveryone(classroom, (old) => ({
    consentedAt: protocol.consent === classroom.protocol.consent ? old.consentedAt : null,
    answers: old.answers.filter(
      ({ stage, question }) => asked(protocol, stage, question) === asked(classroom.protocol, stage, question),
    ),
  }));
  return {
    ...next,
    protocol,
    keepDays: protocol.keepDays === classroom.protocol.keepDays ? classroom.keepDays : protocol.keepDays,
  };
}

function formTable(
  classroom: Classroom,
  { table: id, number, groupId, order, position, people }: EventOf<'table_formed'>,
): Classroom {
  const mode = classroom.start?.orders[order]?.[position - 1];
  if (mode === undefined) throw new Error('A table was formed outside the order of games.');
  const away = people.flatMap((person): { person: string; why: Away }[] => {
    const status = classroom.participants.get(person)?.status;
    return status === 'left' || status === 'missed' || status === 'removed' ? [{ person, why: status }] : [];
  });
  const ordersBefore = classroom.orders.length;
  const formed = withTable(classroom, {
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
    marks: null,
    end: null,
  });
  return people.reduce(
    (next, person) => withParticipant(next, person, (old) => ({ tables: [...old.tables, id] })),
    formed,
  );
}

function settleSeat(classroom: Classroom, { person, taken }: EventOf<'seat_settled'>): Classroom {
  const table = tableNamed(classroom, classroom.participants.get(person)?.offered);
  const next = withParticipant(classroom, person, (old) => ({
    offered: null,
    tables: taken ? [table.id] : old.tables,
  }));
  return taken ? withTable(next, { ...table, people: [...table.people, person] }) : next;
}

function order(classroom: Classroom, { table, order: given, at }: EventOf<'ordered'>): Classroom {
  const next = { ...classroom, orders: [...classroom.orders, { table, order: given }] };
  if (given.kind === 'pause') return announce({ ...next, paused: true, pausedAt: at }, at, { kind: 'paused' });
  return given.kind === 'resume'
    ? announce({ ...next, paused: false, resumedAt: at }, at, { kind: 'resumed', finishAt: classroom.finishAt })
    : next;
}

function evolvePerson(classroom: Classroom, event: Extract<ClassEvent, { person: string }>): Classroom {
  const { person, at } = event;
  switch (event.type) {
    case 'host_added':
      return { ...classroom, hosts: [...classroom.hosts, person] };
    case 'desk_opened':
      return { ...classroom, desks: new Map(classroom.desks).set(person, (classroom.desks.get(person) ?? 0) + 1) };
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
      return { ...classroom, participants: new Map(classroom.participants).set(person, joined) };
    }
    case 'consented':
      return withParticipant(classroom, person, () => ({ activeAt: at, consentedAt: at }));
    case 'read_rules':
      return withParticipant(classroom, person, () => ({ activeAt: at, readRules: true }));
    case 'answered':
      return withParticipant(classroom, person, (old) => ({
        activeAt: at,
        answers: [...old.answers, { ...event.answer, at }],
      }));
    case 'preferred':
      return withParticipant(classroom, person, () => ({ activeAt: at, preferred: event.preference }));
    case 'status_set': {
      const leaving = event.status === 'left' || event.status === 'missed' ? 1 : 0;
      return withParticipant(classroom, person, (old) => ({
        activeAt: at,
        status: event.status,
        timesAway: old.timesAway + leaving,
      }));
    }
    case 'wait_began':
    case 'wait_ended':
    case 'check_sent':
    case 'check_answered':
    case 'exited':
      return withParticipant(classroom, person, (old) => ({ stay: evolveStay(stayOf(old), event) }));
    case 'seat_offered':
      return withParticipant(classroom, person, () => ({ offered: event.table }));
    case 'seat_settled':
      return settleSeat(classroom, event);
    case 'listed':
      return withParticipant(classroom, person, () => ({
        listing: { row: event.row, claimed: event.claimed, doubtful: event.doubtful },
      }));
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
    courseId: null,
    classes: null,
    homework: null,
    wrappedAt: null,
    end: null,
  };
}

export function evolveClass(classroom: Classroom | null, event: ClassEvent): Classroom {
  if (event.type === 'opened') return newClassroom(event);
  if (classroom === null) throw new Error(`A class cannot begin with "${event.type}".`);
  if ('person' in event) return evolvePerson(classroom, event);
  const { at } = event;
  switch (event.type) {
    case 'configured':
      return reconfigure(classroom, event.protocol);
    case 'started':
      return {
        ...classroom,
        protocol: event.protocol,
        start: {
          at,
          text: event.text,
          hash: event.hash,
          orders: event.orders,
          deals: event.deals,
          armsDraw: event.armsDraw,
        },
      };
    case 'table_formed':
      return formTable(classroom, event);
    case 'table_ended':
      return withTable(classroom, { ...tableNamed(classroom, event.table), end: { at, results: event.results } });
    case 'table_marked':
      return withTable(classroom, { ...tableNamed(classroom, event.table), marks: event.marks });
    case 'ordered':
      return order(classroom, event);
    case 'finish_set':
      return announce({ ...classroom, finishAt: event.finishAt, pausedAt: at }, at, {
        kind: 'finishBy',
        finishAt: event.finishAt,
        lostMs: event.lostMs,
      });
    case 'broadcast':
      return announce(classroom, at, { kind: 'message', note: event.note });
    case 'called':
      return { ...classroom, calledAt: at };
    case 'roster_set':
      return { ...withEveryone(classroom, () => ({ listing: null })), roster: event.note };
    case 'keep_set':
      return { ...classroom, keepDays: event.days };
    case 'course_opened':
      return { ...classroom, classes: [] };
    case 'class_added':
      return { ...classroom, classes: [...(classroom.classes ?? []), event.classId] };
    case 'course_set':
      return { ...withEveryone(classroom, () => ({ listing: null })), roster: null, courseId: event.course };
    case 'homework_set':
    case 'due_passed':
    case 'puzzle_done':
      return { ...classroom, homework: evolveHomework(classroom.homework, event) };
    case 'due_set': {
      const reopened = { ...classroom, homework: evolveHomework(classroom.homework, event), wrappedAt: null };
      return event.student === null ? announce(reopened, at, { kind: 'due', dueAt: event.dueAt }) : reopened;
    }
    case 'wrapped':
      return { ...classroom, wrappedAt: at, paused: false };
    case 'ended': {
      const ended = { ...classroom, paused: false, end: { at, why: event.why } };
      return event.why === 'cancelled' ? announce(ended, at, { kind: 'cancelled' }) : ended;
    }
  }
}
