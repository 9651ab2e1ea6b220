import type { Venue } from '../base/place.js';
import type { Deal } from '../game/deal.js';
import type { ClassOrder } from '../table/commands.js';
import type { Away } from '../table/events.js';
import type { Mode } from '../table/options.js';
import type { ArmsDraw } from './arms-draw.js';
import type { Answer, Marks, Result } from './events.js';
import type { Homework } from './homework-state.js';
import type { Stay } from './prolific/stay.js';
import type { Protocol } from './protocol.js';
import type { Preference, Status } from './record.js';

/** Someone's row of the class list. */
export interface Listing {
  readonly row: number | null;
  /** Chosen by them or by a host, and not found from their name. */
  readonly claimed: boolean;
  /** Their own claim, which their display name did not bear out. Null where that was not recorded. */
  readonly doubtful: boolean | null;
}

export interface Participant {
  readonly person: string;
  readonly joinedAt: number;
  /** When they last did something. */
  readonly activeAt: number;
  readonly lot: number;
  readonly status: Status;
  readonly timesAway: number;
  readonly consentedAt: number | null;
  readonly readRules: boolean;
  readonly answers: readonly (Answer & { readonly at: number })[];
  /** Their games, in order. */
  readonly tables: readonly string[];
  /** A table whose bot's seat they are about to take. */
  readonly offered: string | null;
  readonly preferred: Preference | null;
  /** Null until the class list has been searched for them. */
  readonly listing: Listing | null;
  /** Only in a Prolific study. */
  readonly stay?: Stay;
}

export interface ClassTable {
  readonly id: string;
  readonly number: number;
  readonly groupId: string;
  /** An index into the class's orders. */
  readonly order: number;
  readonly position: number;
  readonly mode: Mode;
  /** As it was formed. */
  readonly founders: readonly string[];
  readonly away: readonly { readonly person: string; readonly why: Away }[];
  /** With any late arrival. */
  readonly people: readonly string[];
  /** How many orders the class had given when it was formed. */
  readonly ordersBefore: number;
  /** For a game that counts towards a grade for decisions, once its moves have been judged. */
  readonly marks: readonly Marks[] | null;
  readonly end: { readonly at: number; readonly results: readonly Result[] } | null;
}

export type Announcement =
  | { readonly kind: 'paused' | 'cancelled' }
  | { readonly kind: 'resumed'; readonly finishAt: number | null }
  | { readonly kind: 'finishBy'; readonly finishAt: number; readonly lostMs?: number }
  | { readonly kind: 'due'; readonly dueAt: number }
  | { readonly kind: 'message'; readonly note: string };

export interface Classroom {
  readonly id: string;
  readonly venue: Venue;
  readonly openedAt: number;
  readonly hosts: readonly string[];
  /** How many times each host has asked for a new desk. */
  readonly desks: ReadonlyMap<string, number>;
  readonly protocol: Protocol;
  readonly start: {
    readonly at: number;
    readonly text: string;
    readonly hash: string;
    readonly orders: readonly (readonly Mode[])[];
    /** One for each round, or none where each table draws its own. Secret while `dealsInPlay`. */
    readonly deals: readonly Deal[];
    readonly armsDraw: ArmsDraw | null;
  } | null;
  readonly participants: ReadonlyMap<string, Participant>;
  readonly tables: ReadonlyMap<string, ClassTable>;
  /** An order's number is its index plus one. */
  readonly orders: readonly { readonly table: string | null; readonly order: ClassOrder }[];
  readonly announcements: readonly (Announcement & { readonly at: number })[];
  readonly paused: boolean;
  /** While paused: the time up to which `finishAt` has allowed for the pause. */
  readonly pausedAt: number;
  readonly resumedAt: number;
  readonly finishAt: number | null;
  /** When the channel was last asked to press "Show my card". */
  readonly calledAt: number | null;
  /** The key of the note that holds the class list. */
  readonly roster: string | null;
  readonly keepDays: number | null;
  /** The course that it belongs to, which then holds the class list and the matches. */
  readonly courseId: string | null;
  /** Null unless this is itself a course, and then every class that has been put in it. */
  readonly classes: readonly string[] | null;
  /** Null for a class that meets live. */
  readonly homework: Homework | null;
  /** No game starts after this. The closing poll stays open. */
  readonly wrappedAt: number | null;
  readonly end: { readonly at: number; readonly why: 'finished' | 'cancelled' } | null;
}

export function tablesOf(classroom: Classroom, participant: Participant): ClassTable[] {
  return participant.tables.flatMap((id) => classroom.tables.get(id) ?? []);
}

export function lastTableOf(classroom: Classroom, participant: Participant): ClassTable | null {
  return classroom.tables.get(participant.tables.at(-1) ?? '') ?? null;
}

export function liveTableOf(classroom: Classroom, participant: Participant): ClassTable | null {
  const last = lastTableOf(classroom, participant);
  return last?.end === null ? last : null;
}

export function liveTables(classroom: Classroom): ClassTable[] {
  return [...classroom.tables.values()].filter((table) => table.end === null);
}

export function resultOf(table: ClassTable, person: string): Result | null {
  return table.end?.results.find((result) => result.person === person) ?? null;
}

export function presentIn(classroom: Classroom): Participant[] {
  return [...classroom.participants.values()].filter((participant) => participant.status === 'present');
}

/** The class still takes people and starts games. */
export function isOpen(classroom: Classroom): boolean {
  return classroom.wrappedAt === null && classroom.end === null;
}

export function armOfOrder({ start }: Classroom, order: number): string | null {
  return start?.armsDraw?.arms[order] ?? null;
}

/** Null until they are seated. */
export function armOf(classroom: Classroom, { tables }: Participant): string | null {
  const first = classroom.tables.get(tables[0] ?? '');
  return first === undefined ? null : armOfOrder(classroom, first.order);
}
