import type { Answer } from './events.js';
import type { AnyQuestion } from './questions.js';
import { choiceOrder, expectedValue, isQuiz, tickedIn, valuesGiven } from './questions-answers.js';
import type { AnswerRecord, ClassRecord, ParticipantRecord } from './record.js';
import { armOf, type Classroom, type Participant, tablesOf } from './state.js';
import { questionsOf } from './steps.js';

/** Where a written answer is kept. */
export function answerNoteKey(person: string, { stage, table, question }: Omit<Answer, 'value'>): string {
  return `answer:${person}:${stage}:${table ?? ''}:${question}`;
}

function questionOf({ protocol }: Classroom, { stage, question }: Answer): AnyQuestion | undefined {
  return questionsOf(protocol, stage).find(({ id }) => id === question);
}

function failsCheck(classroom: Classroom, answer: Answer): boolean {
  const question = questionOf(classroom, answer);
  const expected = question && !isQuiz(question) ? expectedValue(question) : null;
  return expected !== null && answer.value !== expected;
}

function participantRecord(classroom: Classroom, participant: Participant): ParticipantRecord {
  const { person, joinedAt, status, timesAway, consentedAt, preferred, answers } = participant;
  const [first] = tablesOf(classroom, participant);
  const quiz = answers.filter(({ stage }) => stage === 'quiz');
  const right = quiz.filter(({ question, value }) =>
    classroom.protocol.quiz.some(({ id, choices, answer }) => id === question && choices.indexOf(answer) === value),
  );
  return {
    person,
    joinedAt,
    status,
    timesAway,
    consentedAt,
    preferred,
    joinedLate: classroom.start !== null && joinedAt > classroom.start.at,
    groupId: first?.groupId ?? null,
    order: first ? (classroom.start?.orders[first.order] ?? null) : null,
    arm: armOf(classroom, participant),
    failedChecks: answers.filter((answer) => failsCheck(classroom, answer)).length,
    quizCorrect: right.length,
    quizAnswered: quiz.length,
  };
}

function answerRecords(
  classroom: Classroom,
  participant: Participant,
  notes: ReadonlyMap<string, string>,
): AnswerRecord[] {
  const { person, answers, lot } = participant;
  return answers.flatMap((given) => {
    const { stage, table, value, at } = given;
    const question = questionOf(classroom, given);
    if (question === undefined || ('identifying' in question && question.identifying)) return [];
    const asked = { person, stage, tableId: table, question: question.id, at };
    if (!('choices' in question)) {
      const written = value === 'written' ? notes.get(answerNoteKey(person, given)) : null;
      return [{ ...asked, answer: typeof value === 'number' ? value : (written ?? null) }];
    }
    if (!isQuiz(question) && question.kind === 'several' && value !== 'done') return [];
    const chosen = typeof value === 'number' ? [value] : tickedIn(valuesGiven(participant, given));
    const shuffled = question.shuffle && { choiceOrder: choiceOrder(question, lot).map((index) => index + 1) };
    return [{ ...asked, ...shuffled, answer: chosen.map((index) => question.choices[index]).join(' | ') }];
  });
}

/** `notes` holds the class's free text by key. */
export function classRecord(classroom: Classroom, notes: ReadonlyMap<string, string>): ClassRecord {
  const willing = [...classroom.participants.values()].filter(
    (each) => classroom.protocol.consent === null || each.consentedAt !== null,
  );
  return {
    id: classroom.id,
    protocol: classroom.protocol,
    protocolHash: classroom.start?.hash ?? null,
    startedAt: classroom.start?.at ?? null,
    endedAt: classroom.end?.at ?? null,
    hosts: classroom.hosts,
    participants: willing.map((each) => participantRecord(classroom, each)),
    answers: willing.flatMap((each) => answerRecords(classroom, each, notes)),
  };
}
