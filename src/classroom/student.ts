import type { ClassJournal, ClassRefusal, StudentAction } from './commands.js';
import type { Answer } from './events.js';
import { startGame } from './homework.js';
import { claimRow } from './listing.js';
import { stayOf } from './prolific/stay.js';
import { answerCheck } from './prolific/waiting-room.js';
import { accepts, isQuiz, isRight } from './questions-answers.js';
import type { Status } from './record.js';
import { type Classroom, isOpen, liveTableOf, type Participant } from './state.js';
import { type Asking, closingStep, ratingStep, welcomeStep } from './steps.js';

/** Bounds one class's memory. It is far above any room. */
export const MOST_PARTICIPANTS = 2000;

/** Sets a status, and tells the person's table if they are at one. */
export function setStatus(
  journal: ClassJournal,
  participant: Participant,
  status: Extract<Status, 'present' | 'left' | 'removed'>,
): null {
  const { person } = participant;
  if (participant.status !== status) journal.write({ type: 'status_set', person, status });
  const table = liveTableOf(journal.state, participant)?.id ?? participant.offered;
  if (table === null) return null;
  const order =
    status === 'present' ? ({ kind: 'back', person } as const) : ({ kind: 'away', person, why: status } as const);
  return journal.write({ type: 'ordered', table, order });
}

/** Null unless that very question is the one in front of the person. */
export function askingFor(
  classroom: Classroom,
  participant: Participant,
  { stage, table, question }: Omit<Answer, 'value'>,
): Asking | null {
  const rated = participant.tables.includes(table ?? '') ? classroom.tables.get(table ?? '') : undefined;
  const afterGame = (): ReturnType<typeof closingStep> =>
    rated ? ratingStep(classroom, participant, rated) : closingStep(classroom, participant);
  const step = stage === 'quiz' || stage === 'survey' ? welcomeStep(classroom, participant) : afterGame();
  return step?.kind === 'question' && step.stage === stage && step.table === table && step.question.id === question
    ? step
    : null;
}

function takeAnswer(journal: ClassJournal, participant: Participant, answer: Answer): ClassRefusal | null {
  const { person } = participant;
  const asking = askingFor(journal.state, participant, answer);
  if (asking === null || !accepts(asking.question, asking.given, answer.value)) return { kind: 'stale' };
  journal.write({ type: 'answered', person, answer });
  const failed = asking.triesLeft === 1 && isQuiz(asking.question) && !isRight(asking.question, answer.value);
  return failed ? journal.write({ type: 'status_set', person, status: 'failed' }) : null;
}

function takeStep(journal: ClassJournal, participant: Participant, action: StudentAction): ClassRefusal | null {
  const classroom = journal.state;
  const { person } = participant;
  const stale = { kind: 'stale' } as const;
  switch (action.kind) {
    case 'consent':
      if (welcomeStep(classroom, participant).kind !== 'consent') return stale;
      return journal.write(
        action.agreed ? { type: 'consented', person } : { type: 'status_set', person, status: 'declined' },
      );
    case 'readRules':
      return welcomeStep(classroom, participant).kind === 'rules'
        ? journal.write({ type: 'read_rules', person })
        : stale;
    case 'answer':
      return takeAnswer(journal, participant, action.answer);
    case 'prefer':
      return closingStep(classroom, participant)?.kind === 'poll'
        ? journal.write({ type: 'preferred', person, preference: action.preference })
        : stale;
    case 'claim':
      return claimRow(journal, person, action.row, action.doubtful);
    case 'here':
      return answerCheck(journal, participant);
    case 'play':
      return startGame(journal, participant);
    case 'join':
    case 'leave':
    case 'back':
      // These only change the status, which `studentAct` has done.
      return null;
  }
}

export function studentAct(journal: ClassJournal, person: string, action: StudentAction): ClassRefusal | null {
  const classroom = journal.state;
  const participant = classroom.participants.get(person);
  if (participant === undefined) {
    if (action.kind !== 'join') return { kind: 'notJoined' };
    if (classroom.participants.size >= MOST_PARTICIPANTS) return { kind: 'full' };
    return isOpen(classroom) ? journal.write({ type: 'joined', person, lot: journal.random() }) : { kind: 'closed' };
  }
  // A course plays no games, so all that a student can do there is say who they are.
  if (classroom.classes !== null)
    return action.kind === 'claim' ? takeStep(journal, participant, action) : { kind: 'closed' };
  const { status } = participant;
  if (status === 'removed') return { kind: 'removed' };
  const { exit } = stayOf(participant);
  if (exit !== null && exit !== 'finished') return { kind: 'exited' };
  if (status === 'failed') return action.kind === 'answer' ? { kind: 'stale' } : null;
  // Someone who played can still rate, answer the poll and get their review after the end.
  if (
    !isOpen(classroom) &&
    (participant.tables.length === 0 || (action.kind === 'join' && classroom.end?.why === 'cancelled'))
  )
    return { kind: 'closed' };
  if (action.kind === 'leave')
    return status === 'declined' || classroom.end !== null ? null : setStatus(journal, participant, 'left');
  const rejoining =
    action.kind === 'join' || action.kind === 'back' || action.kind === 'consent' || action.kind === 'play';
  // Whoever answers a question is plainly here again.
  const returns =
    status === 'missed' ||
    (rejoining && status !== 'present' && !(status === 'released' && participant.tables.length > 0));
  if (classroom.end === null && (returns || action.kind === 'back')) setStatus(journal, participant, 'present');
  return takeStep(journal, participant, action);
}
