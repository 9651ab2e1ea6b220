import type { Answer } from './events.js';
import type { AnswerRecord, ClassRecord, ParticipantRecord } from './record.js';
import { armOf, type Classroom, type Participant, tablesOf } from './state.js';
import { questionsOf } from './steps.js';

/** Where a written answer is kept. */
export function answerNoteKey(person: string, { stage, table, question }: Omit<Answer, 'value'>): string {
  return `answer:${person}:${stage}:${table ?? ''}:${question}`;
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
    failedChecks: 0,
    quizCorrect: right.length,
    quizAnswered: quiz.length,
  };
}

function answerRecords(
  classroom: Classroom,
  { person, answers }: Participant,
  notes: ReadonlyMap<string, string>,
): AnswerRecord[] {
  return answers.flatMap((given) => {
    const { stage, table, value, at } = given;
    const question = questionsOf(classroom.protocol, stage).find(({ id }) => id === given.question);
    if (question === undefined || ('identifying' in question && question.identifying)) return [];
    const written = notes.get(answerNoteKey(person, given));
    const answer = typeof value === 'string' ? written : 'choices' in question ? question.choices[value] : value;
    return [
      {
        person,
        stage,
        tableId: table,
        question: question.id,
        answer: value === 'skipped' ? null : (answer ?? null),
        at,
      },
    ];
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
