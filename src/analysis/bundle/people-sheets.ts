import type { ExclusionRule } from '../../classroom/analysis-plan.js';
import type { AnswerRecord, ClassRecord, ParticipantRecord } from '../../classroom/record.js';
import { exclusionsIn } from '../exclusions.js';
import { groupBy } from '../regression.js';
import { flag, integer, number, type Source, sheet, text, time } from './sheet.js';

interface Participant extends Partial<ParticipantRecord> {
  readonly classId: string | null;
  readonly games: number;
  readonly excludedBy?: readonly ExclusionRule[];
}

function participantsOf({ dataset, seats }: Source): Participant[] {
  const people = seats.filter((seat) => seat.person !== null);
  const byClass = groupBy(people, (seat) => seat.game.table.classLink?.classId ?? null);
  const seatsIn = (classId: string | null): Map<string | null, unknown[]> =>
    groupBy(byClass.get(classId) ?? [], (seat) => seat.person);
  const excluded = groupBy(exclusionsIn(dataset).people, ({ classId }) => classId);
  const enrolled = dataset.classes.flatMap(({ id, participants }) => {
    const played = seatsIn(id);
    return participants.map((each) => ({
      ...each,
      classId: id,
      games: played.get(each.person)?.length ?? 0,
      excludedBy: excluded.get(id)?.find(({ person }) => person === each.person)?.rules ?? [],
    }));
  });
  const casual = [...seatsIn(null)].map(([person, own]) => ({
    person: person ?? '',
    classId: null,
    games: own.length,
  }));
  return [...enrolled, ...casual];
}

export const PARTICIPANTS = sheet(
  'participants.csv',
  'One row per person in each class, and one for a person’s casual games. Nobody who declined consent is here.',
  participantsOf,
  [
    text('participant_id', 'The person’s pseudonym.', (row) => row.person),
    text('class_id', 'The class. NA for casual games, and so are the columns after games.', (row) => row.classId),
    integer('games', 'How many of the games here they had a seat in.', (row) => row.games),
    text('group_id', 'Their first group. NA if they were never seated.', (row) => row.groupId),
    text('mode_order', 'That group’s order of modes, such as coach>advisor>delegate.', (row) => row.order?.join('>')),
    text(
      'status',
      'At the end: present, left, missed (timed out and did not come back), removed, failed (the quiz), or released (no trio for them).',
      (row) => row.status,
    ),
    integer('times_away', 'How often they lost or gave up their place.', (row) => row.timesAway),
    time('joined_at', 'When they joined.', (row) => row.joinedAt),
    flag('joined_late', 'They joined after the start.', (row) => row.joinedLate),
    time('consented_at', 'When they consented. NA where no consent was asked.', (row) => row.consentedAt),
    integer('quiz_answered', 'Quiz answers given, counting each try.', (row) => row.quizAnswered),
    integer('quiz_correct', 'Quiz questions answered rightly.', (row) => row.quizCorrect),
    text('preferred_mode', 'advisor, coach, delegate, hint or none. NA if they did not say.', (row) => row.preferred),
    integer('failed_checks', 'Attention checks that they answered wrongly or skipped.', (row) => row.failedChecks),
    text('arm', 'Their arm. NA with no arms, or if they were never seated.', (row) => row.arm),
    flag(
      'excluded',
      'They broke one of the protocol’s exclusion rules.',
      ({ excludedBy }) => excludedBy && excludedBy.length > 0,
    ),
    text('excluded_by', 'The rules that they broke, joined by +.', (row) => row.excludedBy?.join('+') || null),
  ],
);

type Answer = AnswerRecord & { readonly classId: string };

/** The id that a person is paid by is identifying, however its question was marked. */
function sharedAnswers({ id, protocol, answers }: ClassRecord): Answer[] {
  const asked = { quiz: [], survey: protocol.survey, rating: protocol.ratings, closing: protocol.closing };
  const identifies = ({ stage, question }: AnswerRecord): boolean =>
    question === protocol.pay?.idQuestion ||
    asked[stage].some((each) => each.id === question && each.kind === 'text' && each.identifying);
  return answers.filter((answer) => !identifies(answer)).map((answer) => ({ ...answer, classId: id }));
}

export const SURVEYS = sheet<Answer>(
  'surveys.csv',
  'One row per answer to a question. Questions marked identifying are left out. Free text is as it was typed, ' +
    'so read it before you share it.',
  ({ dataset }) => dataset.classes.flatMap(sharedAnswers),
  [
    text('participant_id', 'Who answered.', (row) => row.person),
    text('class_id', 'The class.', (row) => row.classId),
    text('stage', 'quiz, survey (before play), rating (after a game) or closing.', (row) => row.stage),
    text('game_id', 'The game that a rating is about.', (row) => row.tableId),
    text('question', 'The question’s id. Its words are in the protocol, in manifest.json.', (row) => row.question),
    text(
      'answer',
      'The number, the choice or the free text. Several choices are joined by a bar, and none is empty.',
      (row) => row.answer?.toString(),
    ),
    number('score', 'The answer, where it is a point on a scale or a number.', ({ answer }) =>
      typeof answer === 'number' ? answer : null,
    ),
    flag(
      'skipped',
      'It was skipped or erased. This tells a missing answer from the typed text NA.',
      (row) => row.answer === null,
    ),
    time('answered_at', 'When they answered, which gives the order of shuffled questions.', (row) => row.at),
    text(
      'choice_order',
      'Shuffled choices as they were shown, by their places in the protocol, such as 3>1>2.',
      (row) => row.choiceOrder?.join('>'),
    ),
  ],
);
