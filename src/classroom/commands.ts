import type { Journal } from '../base/journal.js';
import type { Venue } from '../base/place.js';
import type { Answer, ClassEvent, Marks, Result } from './events.js';
import type { PuzzleResult } from './homework-state.js';
import type { Protocol } from './protocol.js';
import type { Preference } from './record.js';
import type { Classroom, Listing } from './state.js';

export type ClassJournal = Journal<Classroom, ClassEvent>;

export type StudentAction =
  | { readonly kind: 'join' | 'leave' | 'back' | 'readRules' }
  /** Answers the waiting room's check. */
  | { readonly kind: 'here' }
  /** Starts their next game of homework. */
  | { readonly kind: 'play' }
  | { readonly kind: 'consent'; readonly agreed: boolean }
  | { readonly kind: 'answer'; readonly answer: Answer }
  | { readonly kind: 'prefer'; readonly preference: Preference }
  | { readonly kind: 'claim'; readonly row: number; readonly doubtful: boolean };

export type HostAction =
  | { readonly kind: 'pause' | 'resume' | 'cancel' | 'openDesk' }
  | { readonly kind: 'start'; readonly hasModel: boolean }
  | { readonly kind: 'configure'; readonly protocol: Protocol }
  | { readonly kind: 'addTime' | 'finishIn'; readonly ms: number }
  | { readonly kind: 'broadcast'; readonly note: string }
  | { readonly kind: 'setRoster'; readonly note: string; readonly carried?: ReadonlyMap<string, Listing> }
  | { readonly kind: 'addHost' | 'remove' | 'readmit'; readonly person: string }
  | { readonly kind: 'assign'; readonly person: string; readonly row: number | null }
  /** More time for homework: for one student, or with null for everyone. */
  | { readonly kind: 'extend'; readonly student: string | null; readonly ms: number }
  | { readonly kind: 'joinCourse'; readonly course: string }
  | { readonly kind: 'keep'; readonly days: number | null };

export type ClassCommand =
  | {
      readonly kind: 'open';
      readonly id: string;
      readonly venue: Venue;
      readonly host: string;
      readonly protocol: Protocol;
      /** A course's hosts host each class that is opened in it. */
      readonly course?: Pick<Classroom, 'id' | 'hosts'>;
      /** Homework starts as it opens. */
      readonly homework?: { readonly ms: number; readonly puzzles: number | null; readonly hasModel: boolean };
    }
  | {
      readonly kind: 'openCourse';
      readonly id: string;
      readonly venue: Venue;
      readonly host: string;
      readonly title: string;
    }
  /** Tells a course of one of its classes, and of people who have joined that class. */
  | { readonly kind: 'enrol'; readonly classId: string; readonly people: readonly string[] }
  | { readonly kind: 'student'; readonly person: string; readonly action: StudentAction }
  | { readonly kind: 'host'; readonly person: string; readonly action: HostAction }
  /** `freeSeats` lists the tables that have a bot which has not moved. */
  | { readonly kind: 'tick'; readonly freeSeats: readonly string[] }
  /** Nobody could play between these times. */
  | { readonly kind: 'outage'; readonly from: number; readonly to: number }
  | { readonly kind: 'seatSettled'; readonly person: string; readonly taken: boolean }
  | { readonly kind: 'tableMarked'; readonly table: string; readonly marks: Marks[] }
  | { readonly kind: 'tableEnded'; readonly table: string; readonly results: readonly Result[] }
  | { readonly kind: 'matched'; readonly roster: string; readonly rows: ReadonlyMap<string, number | null> }
  | { readonly kind: 'puzzlesDone'; readonly student: string; readonly results: readonly PuzzleResult[] }
  /** Frees the row of someone who is being forgotten, where it may not have been theirs. */
  | { readonly kind: 'unlist'; readonly person: string }
  /** Someone's card could not be sent privately. */
  | { readonly kind: 'call' };

export interface ClassRefusal {
  readonly kind:
    | 'noClass'
    | 'closed'
    | 'notJoined'
    | 'removed'
    | 'stale'
    | 'rowTaken'
    | 'notHost'
    | 'alreadyStarted'
    | 'notStarted'
    | 'nobodyJoined'
    | 'needsModel'
    | 'frozen'
    | 'noSuchStudent'
    | 'hasPlayed'
    | 'pastDue'
    | 'notHomework'
    | 'notLive'
    | 'exited'
    | 'full';
}
