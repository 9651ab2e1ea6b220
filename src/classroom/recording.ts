import type { Answer } from './events.js';
import type { AnswerRecord, ClassRecord, ParticipantRecord } from './record.js';
import { type Classroom, type Participant, tablesOf } from './state.js';
import { questionsOf } from './steps.js';

/** Where a written answer is kept. */
export function answerNoteKey(person: string, { stage, table, question }: Omit<Answer, 'value'>): string {
  return `answer:${person}:${stage}:${table ?? ''}:${question}`;
}

function participantRecord(room: Classroom, participant: Participant): ParticipantRecord {
  const { person, joinedAt, status, timesAway, consentedAt, preferred, answers } = participant;
  const [first] = tablesOf(room, participant);
  const quiz = answers.filter(({ stage }) => stage === 'quiz');
  const right = quiz.filter(({ question, value }) =>
    room.protocol.quiz.some(({ id, choices, answer }) => id === question && choices.indexOf(answer) === value),
  );
  return {
    person,
    joinedAt,
    status,
    timesAway,
    consentedAt,
    preferred,
    joinedLate: room.start !== null && joinedAt > room.start.at,
    groupId: first?.groupId ?? null,
    order: first ? (room.start?.orders[first.order] ?? null) : null,
    quizCorrect: right.length,
    quizAnswered: quiz.length,
  };
}

function answerRecords(
  room: Classroom,
  { person, answers }: Participant,
  notes: ReadonlyMap<string, string>,
): AnswerRecord[] {
  return answers.flatMap((given) => {
    const { stage, table, value, at } = given;
    const question = questionsOf(room.protocol, stage).find(({ id }) => id === given.question);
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
export function classRecord(room: Classroom, notes: ReadonlyMap<string, string>): ClassRecord {
  const willing = [...room.participants.values()].filter(
    (each) => room.protocol.consent === null || each.consentedAt !== null,
  );
  return {
    id: room.id,
    protocol: room.protocol,
    protocolHash: room.start?.hash ?? null,
    startedAt: room.start?.at ?? null,
    endedAt: room.end?.at ?? null,
    hosts: room.hosts,
    participants: willing.map((each) => participantRecord(room, each)),
    answers: willing.flatMap((each) => answerRecords(room, each, notes)),
  };
}
