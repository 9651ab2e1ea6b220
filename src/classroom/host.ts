import { MINUTE } from '../base/time.js';
import { needsModel, withAssistant } from '../table/options.js';
import { mapAssistants, variantsOf } from './arms.js';
import { drawAllocation } from './arms-draw.js';
import type { ClassJournal, ClassRefusal, HostAction } from './commands.js';
import { drawSharedDeals } from './deals.js';
import { extendDue } from './homework.js';
import { assignRow, setRoster } from './listing.js';
import { hashOf, protocolText } from './protocol-file.js';
import { seatNewcomers } from './schedule.js';
import { isOpen, liveTables, presentIn } from './state.js';
import { setStatus } from './student.js';

export function start(journal: ClassJournal, hasModel: boolean): ClassRefusal | null {
  const { state: classroom, now, random } = journal;
  if (classroom.start !== null) return { kind: 'alreadyStarted' };
  const recruits = classroom.protocol.prolific !== undefined;
  if (presentIn(classroom).length === 0 && classroom.homework === null && !recruits) return { kind: 'nobodyJoined' };
  if (variantsOf(classroom.protocol).some(needsModel) && !hasModel) return { kind: 'needsModel' };
  // Homework is played over days, in which a shared deal would be passed round.
  const dealing = classroom.homework === null ? classroom.protocol.deals : 'random';
  const protocol = { ...mapAssistants(classroom.protocol, (each) => withAssistant(each, hasModel)), deals: dealing };
  const deals = dealing === 'shared' ? drawSharedDeals(random, protocol.modes.length, protocol.colors) : [];
  const { minutes } = protocol;
  const text = protocolText(protocol);
  journal.write({ type: 'started', protocol, text, hash: hashOf(text), ...drawAllocation(protocol, random), deals });
  if (minutes !== null) journal.write({ type: 'finish_set', finishAt: now + minutes * MINUTE });
  if (!recruits) seatNewcomers(journal, [], true);
  return null;
}

/** Closes the games that are left, and opens the poll. */
export function wrap(journal: ClassJournal): null {
  if (liveTables(journal.state).length > 0)
    journal.write({ type: 'ordered', table: null, order: { kind: 'close', why: 'cut_short' } });
  return journal.write({ type: 'wrapped' });
}

export function cancel(journal: ClassJournal): null {
  journal.write({ type: 'ordered', table: null, order: { kind: 'close', why: 'cancelled' } });
  return journal.write({ type: 'ended', why: 'cancelled' });
}

/** The finish time, moved on by the pause so far, since a pause does not eat into the time that is left. */
function movedFinish({ state: { finishAt, paused, pausedAt }, now }: ClassJournal): number | null {
  return finishAt === null ? null : finishAt + (paused ? now - pausedAt : 0);
}

function finishIn(journal: ClassJournal, ms: number): null {
  if (journal.state.homework !== null)
    return journal.write({ type: 'due_set', student: null, dueAt: journal.now + ms });
  return ms === 0 ? wrap(journal) : journal.write({ type: 'finish_set', finishAt: journal.now + ms });
}

function addTime(journal: ClassJournal, ms: number): null {
  const finishAt = movedFinish(journal);
  if (finishAt !== null) journal.write({ type: 'finish_set', finishAt: finishAt + ms });
  return journal.write({ type: 'ordered', table: null, order: { kind: 'extend', ms } });
}

function setPaused(journal: ClassJournal, pause: boolean): null {
  if (pause === journal.state.paused) return null;
  const finishAt = movedFinish(journal);
  if (!pause && finishAt !== null) journal.write({ type: 'finish_set', finishAt });
  return journal.write({ type: 'ordered', table: null, order: { kind: pause ? 'pause' : 'resume' } });
}

function remove(journal: ClassJournal, person: string): ClassRefusal | null {
  const participant = journal.state.participants.get(person);
  if (participant === undefined || participant.status === 'declined') return { kind: 'noSuchStudent' };
  return setStatus(journal, participant, 'removed');
}

function readmit(journal: ClassJournal, person: string): null {
  const participant = journal.state.participants.get(person);
  return participant?.status === 'removed' ? setStatus(journal, participant, 'present') : null;
}

/**
 * A debrief leaves out the tables at which its hosts played. A player who became a host later could compare the
 * debriefs from before and after, and so work out who at their table used the AI.
 */
function addHost(journal: ClassJournal, person: string): ClassRefusal | null {
  const { hosts, participants, tables } = journal.state;
  if (hosts.includes(person)) return null;
  const hasPlayed = (participants.get(person)?.tables.length ?? 0) > 0;
  if (hasPlayed && [...tables.values()].some(({ end }) => end !== null)) return { kind: 'hasPlayed' };
  return journal.write({ type: 'host_added', person });
}

export function hostAct(journal: ClassJournal, host: string, action: HostAction): ClassRefusal | null {
  const classroom = journal.state;
  if (!classroom.hosts.includes(host)) return { kind: 'notHost' };
  const ifClosed: ClassRefusal | null = isOpen(classroom) ? null : { kind: 'closed' };
  const ifNotRunning: ClassRefusal | null = ifClosed ?? (classroom.start === null ? { kind: 'notStarted' } : null);
  const ifNotLive: ClassRefusal | null = classroom.homework === null ? ifNotRunning : { kind: 'notLive' };
  switch (action.kind) {
    case 'joinCourse':
      return classroom.courseId === action.course ? null : journal.write({ type: 'course_set', course: action.course });
    case 'extend':
      return extendDue(journal, action.student, action.ms);
    case 'openDesk':
      return journal.write({ type: 'desk_opened', person: host });
    case 'addHost':
      return addHost(journal, action.person);
    case 'setRoster':
      return setRoster(journal, action.note, action.carried);
    case 'assign':
      return assignRow(journal, action.person, action.row);
    case 'keep':
      return journal.write({ type: 'keep_set', days: action.days });
    case 'broadcast':
      return classroom.end === null ? journal.write({ type: 'broadcast', note: action.note }) : { kind: 'closed' };
    case 'cancel':
      return classroom.end === null ? cancel(journal) : { kind: 'closed' };
    case 'start':
      return ifClosed ?? start(journal, action.hasModel);
    case 'configure':
      return (
        ifClosed ??
        (classroom.start === null
          ? journal.write({ type: 'configured', protocol: action.protocol })
          : { kind: 'frozen' })
      );
    case 'remove':
      return ifClosed ?? remove(journal, action.person);
    case 'readmit':
      return ifClosed ?? readmit(journal, action.person);
    case 'pause':
    case 'resume':
      return ifNotLive ?? setPaused(journal, action.kind === 'pause');
    case 'addTime':
      return ifNotLive ?? addTime(journal, action.ms);
    case 'finishIn':
      return ifNotRunning ?? finishIn(journal, action.ms);
  }
}
