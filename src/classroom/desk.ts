/** The host's view. It holds no value, no use of AI, and nothing of who has answered. */

import { STANDARD_RULES } from '../game/rule-set.js';
import type { Mode } from '../table/options.js';
import type { Table } from '../table/state.js';
import { type Progress, progressOf, workSet } from './homework-progress.js';
import { duesAhead, type Homework } from './homework-state.js';
import { countTrios, type TrioCount } from './prolific/exits.js';
import type { Protocol } from './protocol.js';
import { type Classroom, liveTables, type Participant } from './state.js';
import { closingStep, welcomeStep } from './steps.js';

export type Phase = 'open' | 'running' | 'paused' | 'polling' | 'finished' | 'cancelled';

export interface DeskTable {
  readonly number: number;
  readonly position: number;
  readonly mode: Mode;
  /** From 0. */
  readonly turn: number;
  /** How many the game has. */
  readonly turns: number;
  /** How long the turn has run. */
  readonly waitedMs: number;
  /** Null at the host's own table, where a name would undo an alias. */
  readonly people: readonly { readonly person: string; readonly away: boolean }[] | null;
}

export interface HomeworkDesk extends Pick<Progress, 'unit' | 'of'> {
  readonly dueAt: number;
  /** How many students have a later due time that is still to come. */
  readonly extended: number;
  readonly students: readonly (Progress & { readonly person: string })[];
}

export interface Desk {
  readonly id: string;
  readonly protocol: Protocol;
  readonly phase: Phase;
  readonly hash: string | null;
  readonly finishAt: number | null;
  readonly keepDays: number | null;
  readonly hasRoster: boolean;
  readonly inCourse: boolean;
  /** Where the class was opened. */
  readonly platform: string;
  /** The web server is on. */
  readonly takesGuests?: boolean;
  readonly counts: Readonly<Record<'preparing' | 'waiting' | 'playing' | 'polling' | 'done' | 'away', number>>;
  readonly homework: HomeworkDesk | null;
  /** Null unless the class recruits from Prolific. */
  readonly trios: (TrioCount & { readonly wanted: number }) | null;
  /** Slowest first. */
  readonly tables: readonly DeskTable[];
}

export function phaseOf(classroom: Classroom): Phase {
  if (classroom.end !== null) return classroom.end.why;
  if (classroom.wrappedAt !== null) return 'polling';
  return classroom.start === null ? 'open' : classroom.paused ? 'paused' : 'running';
}

/** Someone who left before playing, refused consent or was removed does not count. */
export function joinedCount({ participants }: Classroom): number {
  return [...participants.values()].filter(
    ({ status, tables }) => status !== 'declined' && status !== 'removed' && (status !== 'left' || tables.length > 0),
  ).length;
}

function standing(classroom: Classroom, participant: Participant): keyof Desk['counts'] {
  if (welcomeStep(classroom, participant).kind !== 'ready') return 'preparing';
  const closing = closingStep(classroom, participant);
  if (closing !== null) return closing.kind === 'done' ? 'done' : 'polling';
  return classroom.tables.get(participant.tables.at(-1) ?? '')?.end === null ? 'playing' : 'waiting';
}

export function homeworkDeskOf(classroom: Classroom, homework: Homework): HomeworkDesk {
  const students = [...classroom.participants.values()]
    .filter(({ status }) => status !== 'declined' && status !== 'removed')
    .map((each) => ({ person: each.person, ...progressOf(classroom, homework, each) }));
  const extended = duesAhead(homework).filter(({ at }) => at > homework.due.at).length;
  return { ...workSet(classroom, homework), dueAt: homework.due.at, extended, students };
}

/** A desk is drawn at every sweep of its class, and most leave the class as it was. */
const counted = new WeakMap<Classroom, Desk['counts']>();

function countsOf(classroom: Classroom): Desk['counts'] {
  const known = counted.get(classroom);
  if (known !== undefined) return known;
  const counts = { preparing: 0, waiting: 0, playing: 0, polling: 0, done: 0, away: 0 };
  for (const participant of classroom.participants.values()) {
    if (participant.status === 'present') counts[standing(classroom, participant)] += 1;
    else if (participant.status !== 'declined') counts.away += 1;
  }
  counted.set(classroom, counts);
  return counts;
}

export function deskOf(classroom: Classroom, host: string, states: ReadonlyMap<string, Table>, now: number): Desk {
  const tables = liveTables(classroom).map(({ id, number, position, mode, people }): DeskTable => {
    const state = states.get(id);
    const { turns } = state?.rules ?? STANDARD_RULES;
    const turn = Math.min(state?.game?.turns.length ?? 0, turns - 1);
    const began = state?.game?.decisions.find((each) => each.turn === turn)?.openedAt ?? now;
    const isAway = (person: string): boolean =>
      Boolean(state?.game?.chairs.find((chair) => chair.person === person)?.away);
    const hidden = classroom.protocol.aliases && people.includes(host);
    const waitedMs = classroom.paused ? 0 : now - Math.max(began, classroom.resumedAt);
    return {
      number,
      position,
      mode,
      turn,
      turns,
      waitedMs,
      people: hidden ? null : people.map((person) => ({ person, away: isAway(person) })),
    };
  });
  tables.sort((a, b) => a.position - b.position || a.turn - b.turn || b.waitedMs - a.waitedMs);
  const { id, protocol, finishAt, keepDays } = classroom;
  return {
    id,
    protocol,
    phase: phaseOf(classroom),
    hash: classroom.start?.hash ?? null,
    finishAt,
    keepDays,
    hasRoster: classroom.roster !== null,
    inCourse: classroom.courseId !== null,
    platform: classroom.venue.platform,
    counts: countsOf(classroom),
    homework: classroom.homework && homeworkDeskOf(classroom, classroom.homework),
    trios: protocol.prolific ? { ...countTrios(classroom), wanted: protocol.prolific.trios } : null,
    tables,
  };
}
