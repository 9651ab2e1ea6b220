/** A last game in which each player has the mode that they picked, so that a preference is shown by an act. */
import { HELPS, type Help, type OwnMode, offersHelp } from '../table/options.js';
import { protocolIn, variantsOf } from './arms.js';
import { classTableOptions, type Protocol } from './protocol.js';
import type { Question } from './questions.js';
import type { Preference } from './record.js';
import { armOf, type Classroom, type ClassTable, type Participant } from './state.js';

/** No question of a protocol can have this id, since theirs have no capitals. */
const PICK = 'chosenMode';
const LABELS: Readonly<Record<Preference, string>> = {
  advisor: 'Advisor',
  coach: 'Coach',
  delegate: 'Delegate',
  hint: 'Hints',
  none: 'No AI',
};

function helpsMet({ modes }: Protocol): Help[] {
  return HELPS.filter((help) => modes.some((mode) => offersHelp(mode, help)));
}

function protocolOf(classroom: Classroom, participant: Participant): Protocol {
  return protocolIn(classroom.protocol, armOf(classroom, participant));
}

function picksIn(protocol: Protocol): Preference[] {
  return [...helpsMet(protocol), 'none'];
}

/** Asked ahead of the ratings of the game before, and only until the chosen game begins. */
export function pickQuestions(classroom: Classroom, participant: Participant, after: ClassTable): Question[] {
  const protocol = protocolOf(classroom, participant);
  if (protocol.modes[after.position] !== 'chosen' || participant.tables.at(-1) !== after.id) return [];
  const text =
    'Which help do you want in your last game? Nobody at your table is told. ' +
    `If you do not choose within ${protocol.ratingSeconds} seconds, you play with no AI.`;
  return [
    {
      kind: 'choice',
      id: PICK,
      text,
      choices: picksIn(protocol).map((pick) => LABELS[pick]),
      shuffle: true,
      aboutAi: false,
    },
  ];
}

/** By person, for those who picked. */
export function ownModesAt(classroom: Classroom, people: readonly string[]): Record<string, OwnMode> {
  const picks = people.flatMap((person) => {
    const participant = classroom.participants.get(person);
    const value = participant?.answers.find(({ question }) => question === PICK)?.value;
    if (participant === undefined || typeof value !== 'number') return [];
    const protocol = protocolOf(classroom, participant);
    const { mode, advice } = classTableOptions(protocol, picksIn(protocol)[value] ?? 'none');
    return [[person, { mode, advice }] as const];
  });
  return Object.fromEntries(picks);
}

export function chosenGameProblem(protocol: Protocol): string | null {
  for (const own of variantsOf(protocol).filter(({ modes }) => modes.includes('chosen'))) {
    if (own.modes.indexOf('chosen') < own.modes.length - 1 || helpsMet(own).length === 0)
      return 'In modes, chosen can only be the last game, after at least one with AI.';
    if (own.ratingSeconds < 10)
      return 'ratingSeconds must be at least 10, so that people have time to choose their mode.';
  }
  return null;
}
