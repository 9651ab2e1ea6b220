/** Who may see a class's results, and when. What a single game shows is decided in `table/views.ts`. */
import type { Table } from '../table/state.js';
import { hiddenUntil } from '../table/views.js';
import { type Classroom, isOpen, liveTables, type Participant, presentIn } from './state.js';
import { closingStep, gainsOf, hasPlayedOut } from './steps.js';

/**
 * Someone could still play one of the class's shared deals: a slow table, or a late arrival, who begins at the first.
 * Until nobody can, no values are shown to anyone, a host included.
 */
export function dealsInPlay(classroom: Classroom): boolean {
  return (classroom.start?.deals.length ?? 0) > 0 && (isOpen(classroom) || liveTables(classroom).length > 0);
}

function hasAnsweredPoll(classroom: Classroom, person: string): boolean {
  const participant = classroom.participants.get(person);
  const step = participant && closingStep(classroom, participant);
  return Boolean(step && step.kind !== 'poll');
}

/** Until they have answered the closing poll, which results would sway, a player sees only their own gains. */
function isRevealedTo(classroom: Classroom, person: string): boolean {
  return hasAnsweredPoll(classroom, person) && !dealsInPlay(classroom);
}

/** A review shows everyone's values. `classroom` is the table's class: null for a casual game, or if it has been deleted. */
export function maySeeReview(table: Table, classroom: Classroom | null, person: string, now: number): boolean {
  if (table.end === null || now < hiddenUntil(table)) return false;
  return table.kind !== 'class' || (classroom !== null && isRevealedTo(classroom, person));
}

function awaitsReveal(classroom: Classroom, { person, tables }: Participant): boolean {
  return tables.length > 0 && !hasAnsweredPoll(classroom, person);
}

/** A host who plays too waits for the results like any other player. */
export function hostMaySeeResults(classroom: Classroom, host: string): boolean {
  const participant = classroom.participants.get(host);
  return participant === undefined || !awaitsReveal(classroom, participant);
}

export type ChartAudience =
  | { readonly kind: 'channel' }
  | { readonly kind: 'host'; readonly why: 'playing' | 'study' | 'homework' }
  | { readonly kind: 'host'; readonly why: 'polling'; readonly waiting: number };

/**
 * The debrief's charts stay out of the channel until every player has answered the poll, unless the host insists.
 * A study's never go there, since later participants could read them. Nor do a homework's: it can be reopened for one
 * student, and two sets of charts would then differ by that student's use of AI.
 */
export function chartAudience(classroom: Classroom, insisted: boolean): ChartAudience {
  if (classroom.protocol.preset === 'study') return { kind: 'host', why: 'study' };
  if (classroom.homework !== null) return { kind: 'host', why: 'homework' };
  if (isOpen(classroom)) return { kind: 'host', why: 'playing' };
  const waiting = presentIn(classroom).filter((each) => awaitsReveal(classroom, each)).length;
  return waiting === 0 || insisted ? { kind: 'channel' } : { kind: 'host', why: 'polling', waiting };
}

/** The game that a workshop's player gets a tip from, while they have another to play. Any other class gives no tips. */
export function gameToTip(classroom: Classroom, participant: Participant): string | null {
  const due = classroom.protocol.preset === 'workshop' && isOpen(classroom) && participant.status === 'present';
  return due && !hasPlayedOut(classroom, participant)
    ? (gainsOf(classroom, participant).at(-1)?.table.id ?? null)
    : null;
}

/** The game whose review a student is sent unasked: their last, once they have answered the closing questions and the deals are done with. */
export function gameToReview(classroom: Classroom, participant: Participant): string | null {
  const done = closingStep(classroom, participant)?.kind === 'done';
  const due = done && classroom.end?.why !== 'cancelled' && participant.status !== 'removed';
  return due && !dealsInPlay(classroom) ? (participant.tables.at(-1) ?? null) : null;
}

/**
 * When anyone cannot be reached in private, the channel is called. The call mentions everyone present, so that it links
 * nobody to an alias. These are its messages, `size` people to each, in the order of joining, which never changes.
 */
export function callGroups(classroom: Classroom, calledAt: number, size: number): string[][] {
  const joined = [...classroom.participants.values()].filter(({ joinedAt }) => joinedAt <= calledAt);
  return Array.from({ length: Math.ceil(joined.length / size) }, (_, index) =>
    joined
      .slice(index * size, (index + 1) * size)
      .flatMap(({ person, status }) => (status === 'present' ? [person] : [])),
  );
}

/** Homework never calls its channel. No clock is running, and the rest of the class is not there to be told. */
export function mayCall({ end, homework }: Classroom): boolean {
  return end === null && homework === null;
}
