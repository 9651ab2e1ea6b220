/** Forms trios as people arrive, the longest wait first, from those who have just shown that they are there. */
import { MINUTE, SECOND } from '../../base/time.js';
import type { ClassJournal } from '../commands.js';
import { formTrio } from '../schedule.js';
import type { Participant } from '../state.js';
import { welcomeStep } from '../steps.js';
import { countTrios, leaveBy } from './exits.js';
import { stayOf, waitedBy } from './stay.js';
import type { ProlificTerms } from './terms.js';

/** A class is looked at every few seconds. A check that is overdue by more ran out during a pause or an outage. */
const OVERLOOKED = 15 * SECOND;

function queueOf({ state, now }: ClassJournal): Participant[] {
  const waiting = [...state.participants.values()].filter((each) => stayOf(each).waitingSince !== null);
  return waiting.sort((a, b) => waitedBy(stayOf(b), now) - waitedBy(stayOf(a), now));
}

/** Only time spent in the room counts as waiting, so this follows people in and out. */
function admit(journal: ClassJournal): void {
  for (const participant of journal.state.participants.values()) {
    const { person, status, tables } = participant;
    const { waitingSince, exit } = stayOf(participant);
    if (exit !== null || tables.length > 0) continue;
    const waits = status === 'present' && welcomeStep(journal.state, participant).kind === 'ready';
    if (waits !== (waitingSince !== null)) journal.write({ type: waits ? 'wait_began' : 'wait_ended', person });
  }
}

/** Someone who misses a check leaves the room, and can come back to it. */
function closeChecks(journal: ClassJournal, checkMs: number): void {
  for (const participant of queueOf(journal)) {
    const { person } = participant;
    const { check } = stayOf(participant);
    if (check === null || check.answered || journal.now < check.at + checkMs) continue;
    if (journal.now > check.at + checkMs + OVERLOOKED) journal.write({ type: 'check_sent', person });
    else {
      journal.write({ type: 'wait_ended', person });
      journal.write({ type: 'status_set', person, status: 'missed' });
    }
  }
}

/** The first of these people, as many as make trios that the study still needs. */
function wanted({ state }: ClassJournal, terms: ProlificTerms, people: readonly Participant[]): Participant[] {
  if (people.length < 3) return [];
  const { complete, playing } = countTrios(state);
  return people.slice(0, 3 * Math.max(0, Math.min(Math.floor(people.length / 3), terms.trios - complete - playing)));
}

export function runWaitingRoom(journal: ClassJournal, terms: ProlificTerms): void {
  const { now } = journal;
  const checkMs = terms.checkSeconds * SECOND;
  // An answer holds for long enough to check a replacement for someone who gave none.
  const isChecked = (each: Participant): boolean => now < (stayOf(each).check?.at ?? -Infinity) + 2 * checkMs;
  admit(journal);
  closeChecks(journal, checkMs);
  const here = queueOf(journal).filter((each) => isChecked(each) && stayOf(each).check?.answered);
  const seated = wanted(journal, terms, here).map(({ person }) => person);
  for (const person of seated) journal.write({ type: 'wait_ended', person });
  for (let from = 0; from < seated.length; from += 3) formTrio(journal, seated.slice(from, from + 3));
  for (const each of queueOf(journal))
    if (!isChecked(each) && waitedBy(stayOf(each), now) >= terms.waitMinutes * MINUTE)
      leaveBy(journal, each, 'unmatched');
  for (const each of wanted(journal, terms, queueOf(journal)))
    if (!isChecked(each)) journal.write({ type: 'check_sent', person: each.person });
}

export function answerCheck(journal: ClassJournal, participant: Participant): null {
  const isAsked = stayOf(participant).check?.answered === false;
  return isAsked ? journal.write({ type: 'check_answered', person: participant.person }) : null;
}
