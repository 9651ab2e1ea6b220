/** A course's gradebook, and how its play has changed from week to week. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { hasEnded } from '../../../analysis/dataset.js';
import { hostsAndTableMates, seatsNoneOf } from '../../../analysis/playing-hosts.js';
import { changeBetween, type PlayedSeat, playedSeats, weekOf } from '../../../analysis/weeks.js';
import { toCsv } from '../../../base/csv.js';
import type { Card } from '../../../chat/card.js';
import { UserError } from '../../../chat/user-error.js';
import { FULL_MARKS } from '../../../classroom/grades.js';
import { type Classroom, isOpen } from '../../../classroom/state.js';
import { hostMaySeeResults, maySeeReview } from '../../../classroom/views.js';
import { distinctTitle, gradebook } from '../../../roster/gradebook.js';
import { courseGradebookCard, NO_COURSE, NOTHING_TO_GRADE } from '../../../screens/class/course.js';
import { file } from '../../../screens/class/handout.js';
import { HOST_IS_PLAYING } from '../../../screens/class/reports.js';
import { hostWeeksCard, ownWeeksCard, type WeekRow } from '../../../screens/class/weeks.js';
import { classesIn } from '../../context/courses.js';
import { gather } from '../../context/dataset.js';
import { rosterOf, rowsOf } from '../../context/rosters.js';
import type { Services } from '../../context/services.js';
import type { Caller } from '../caller.js';
import { coursesOfCaller, hostedCourse, showCourse } from './courses.js';
import type { Hosted } from './host.js';
import { scoresOf } from './ledgers.js';
import { sendFiles } from './reports.js';
import { checksOf } from './rosters.js';

const MOST_COURSES_SHOWN = 3;

/** A class that was cancelled, or has yet to start, gets no column and no row. */
async function heldClasses(services: Services, course: Classroom): Promise<Classroom[]> {
  return (await classesIn(services, course)).filter(({ start, end }) => start !== null && end?.why !== 'cancelled');
}

async function classesToReport({ services }: Caller, { classroom: course, host }: Hosted): Promise<Classroom[]> {
  const classes = await heldClasses(services, course);
  if (classes.length === 0) throw new UserError(NOTHING_TO_GRADE);
  if (!classes.every((classroom) => hostMaySeeResults(classroom, host.id))) throw new UserError(HOST_IS_PLAYING);
  return classes;
}

async function gradebookOf(services: Services, course: Classroom, classes: readonly Classroom[]): Promise<Card> {
  const roster = await rosterOf(services, course);
  const rows = await rowsOf(services, course);
  const columns: { title: string; outOf: number; byPerson: ReadonlyMap<string, number> }[] = [];
  for (const classroom of classes) {
    const byPerson = await scoresOf(services, classroom);
    // The same title as in the class's own gradebook, so that importing both fills one column.
    const title = distinctTitle(classroom.protocol.title, classroom.openedAt, classroom.id);
    columns.push({ title, outOf: Math.ceil(Math.max(FULL_MARKS, ...byPerson.values())), byPerson });
  }
  const graded = await services.people.lookUp([...new Set(columns.flatMap(({ byPerson }) => [...byPerson.keys()]))]);
  const others = [...graded.values()].filter(({ id }) => roster === null || (rows.get(id) ?? null) === null);
  const plain = file(
    roster ? 'unmatched.csv' : 'grades.csv',
    toCsv(
      ['name', ...columns.map(({ title }) => title)],
      others.map(({ id, name }) => [name, ...columns.map(({ byPerson }) => byPerson.get(id) ?? '')]),
    ),
  );
  const about = { columns: columns.length, open: classes.filter(isOpen).map(({ protocol }) => protocol.title) };
  if (roster === null) return courseGradebookCard({ ...about, list: null }, [plain]);
  const byRow = columns.map(({ title, outOf, byPerson }) => {
    const scores = [...byPerson].flatMap(([person, score]) =>
      [rows.get(person) ?? []].flat().map((row) => [row, score] as const),
    );
    return { title, outOf, scores: new Map(scores) };
  });
  const { fileName, bytes } = gradebook(roster, byRow, course.protocol.title);
  const list = {
    source: roster.source,
    outOf: FULL_MARKS,
    unmatched: others.length,
    checks: await checksOf(services, course),
  };
  return courseGradebookCard({ ...about, list }, [{ name: fileName, bytes }, ...(others.length > 0 ? [plain] : [])]);
}

export async function sendGradebook(caller: Caller, from: Hosted): Promise<void> {
  const hosted = await hostedCourse(caller, from);
  await sendFiles(
    caller,
    hosted,
    await gradebookOf(caller.services, hosted.classroom, await classesToReport(caller, hosted)),
  );
}

function rowOf({ protocol, homework }: Classroom, work: WeekRow['work']): WeekRow {
  return { title: protocol.title, againstBots: homework !== null, work };
}

/** It reads only what the host's export would hold, so a host who played learns nothing of their table-mates' use of AI. */
export async function sendWeeks(caller: Caller, from: Hosted): Promise<void> {
  const { store, clock } = caller.services;
  const hosted = await hostedCourse(caller, from);
  const weeks: { row: WeekRow; seats: PlayedSeat[] }[] = [];
  let hostPlayed = false;
  for (const classroom of await classesToReport(caller, hosted)) {
    const excluded = hostsAndTableMates(
      [hosted.host.id],
      [...classroom.tables.values()].map(({ people }) => people),
    );
    hostPlayed ||= excluded.size > 0;
    const gathering = { classId: classroom.id, now: clock.now(), simulated: false, withLogs: false };
    const { dataset } = await gather(store, { ...gathering, keep: (table) => seatsNoneOf(excluded, table) });
    const seats: PlayedSeat[] = [];
    for (const table of dataset.tables) {
      await nextTurn();
      seats.push(...playedSeats(table));
    }
    const results = classroom.homework?.puzzles ? [...classroom.homework.puzzlesDone.values()].flat() : null;
    const games: WeekRow['work'] =
      seats.length === 0 && isOpen(classroom) ? { kind: 'hidden' } : { kind: 'games', week: weekOf(seats) };
    weeks.push({ row: rowOf(classroom, results ? { kind: 'puzzles', results } : games), seats });
  }
  // Lessons are compared with lessons and homework with homework, since bots are other opponents than people.
  const played = weeks.filter(({ seats }) => seats.length > 0);
  const last = played.at(-1);
  const first = played.find((week) => week !== last && week.row.againstBots === last?.row.againstBots);
  const change = first &&
    last && { ...changeBetween(first.seats, last.seats), from: first.row.title, to: last.row.title };
  await caller.reply(
    hostWeeksCard(
      hosted.classroom.protocol.title,
      weeks.map(({ row }) => row),
      change?.people ? change : null,
      hostPlayed,
    ),
  );
}

async function ownWork({ tables, clock }: Services, classroom: Classroom, person: string): Promise<WeekRow['work']> {
  if (classroom.homework?.puzzles)
    return { kind: 'puzzles', results: classroom.homework.puzzlesDone.get(person) ?? [] };
  const seats: PlayedSeat[] = [];
  for (const id of classroom.participants.get(person)?.tables ?? []) {
    const table = await tables.read(id);
    if (table === null || !hasEnded(table) || !maySeeReview(table, classroom, person, clock.now()))
      return { kind: 'hidden' };
    seats.push(...playedSeats(table).filter((seat) => seat.person === person));
  }
  return { kind: 'games', week: weekOf(seats) };
}

/** A host gets each course's card, and a student their own weeks. */
export async function showCourses(caller: Caller): Promise<void> {
  const { services } = caller;
  const courses = (await coursesOfCaller(caller)).slice(0, MOST_COURSES_SHOWN);
  if (courses.length === 0) throw new UserError(NO_COURSE);
  for (const course of courses.toReversed()) {
    const person = await caller.known(course.venue);
    if (person === null) continue;
    if (course.hosts.includes(person.id)) await showCourse(caller, { classroom: course, host: person });
    if (!course.participants.has(person.id)) continue;
    const rows: WeekRow[] = [];
    for (const classroom of await heldClasses(services, course)) {
      if (classroom.participants.has(person.id))
        rows.push(rowOf(classroom, await ownWork(services, classroom, person.id)));
    }
    await caller.reply(ownWeeksCard(course.protocol.title, rows));
  }
}
