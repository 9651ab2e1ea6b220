/** Which way out each person takes, and when. */
import { MINUTE, SECOND } from '../../base/time.js';
import type { ClassJournal } from '../commands.js';
import { type Classroom, isOpen, lastTableOf, type Participant } from '../state.js';
import { readyAfterGame } from '../steps.js';
import { type Exit, stayOf } from './stay.js';
import type { ProlificTerms } from './terms.js';

/** When the study closes, someone who has left the welcome untouched for this long is taken to have gone. */
const ABANDONED = 15 * MINUTE;

export function leaveBy(journal: ClassJournal, { person, status }: Participant, exit: Exit): void {
  journal.write({ type: 'exited', person, exit });
  if (status === 'present' && exit !== 'finished')
    journal.write({ type: 'status_set', person, status: exit === 'dropped' ? 'missed' : 'released' });
}

function exitBeforeGames(classroom: Classroom, participant: Participant, now: number): Exit | null {
  const { status, activeAt } = participant;
  if (status === 'declined') return 'noConsent';
  if (status === 'failed') return 'failedQuiz';
  if (isOpen(classroom)) return null;
  const isHere = stayOf(participant).waitingSince !== null || now - activeAt < ABANDONED;
  return status === 'present' && isHere ? 'unmatched' : 'dropped';
}

function exitAfterGame(classroom: Classroom, terms: ProlificTerms, participant: Participant, now: number): Exit | null {
  const last = lastTableOf(classroom, participant);
  if (!last?.end) return null;
  if (participant.status !== 'present') {
    const comeBackBy = Math.max(last.end.at, participant.activeAt, classroom.resumedAt) + terms.checkSeconds * SECOND;
    return !isOpen(classroom) || (now >= comeBackBy && !classroom.paused) ? 'dropped' : null;
  }
  if (last.position === classroom.protocol.modes.length) return 'finished';
  const partners = last.people.flatMap((person) => classroom.participants.get(person) ?? []);
  // They may rate the game first, as they could before a next one.
  if (partners.some((each) => stayOf(each).exit === 'dropped'))
    return !isOpen(classroom) || now >= (readyAfterGame(classroom, participant) ?? now) ? 'partnerLeft' : null;
  // A study that its host cuts short pays in full.
  return isOpen(classroom) ? null : 'finished';
}

export function settleExits(journal: ClassJournal, terms: ProlificTerms): void {
  for (const participant of journal.state.participants.values()) {
    if (stayOf(participant).exit !== null) continue;
    const exit =
      participant.tables.length === 0
        ? exitBeforeGames(journal.state, participant, journal.now)
        : exitAfterGame(journal.state, terms, participant, journal.now);
    if (exit !== null) leaveBy(journal, participant, exit);
  }
}

export interface TrioCount {
  /** All three played every game to its end. */
  readonly complete: number;
  /** Those that may yet be complete. */
  readonly playing: number;
}

export function countTrios({ tables, participants, protocol }: Classroom): TrioCount {
  const latest = new Map([...tables.values()].map((table) => [table.groupId, table]));
  const count = { complete: 0, playing: 0 };
  for (const { people, position, end } of latest.values()) {
    const exits = people.map((person) => stayOf(participants.get(person) ?? {}).exit);
    if (exits.includes('dropped')) continue;
    if (exits.includes(null)) count.playing += 1;
    else if (position === protocol.modes.length && end?.results.every(({ finished }) => finished)) count.complete += 1;
  }
  return count;
}
