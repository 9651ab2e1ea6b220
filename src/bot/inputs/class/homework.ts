/** Setting homework, and what its desk does. */

import { DAY, HOUR } from '../../../base/time.js';
import type { CommandOption } from '../../../chat/command.js';
import type { Submission } from '../../../chat/input.js';
import type { Options } from '../../../chat/parse-command.js';
import { UserError } from '../../../chat/user-error.js';
import { homeworkDeskOf } from '../../../classroom/desk.js';
import { dueFor, type Homework } from '../../../classroom/homework-state.js';
import { HOMEWORK } from '../../../classroom/presets.js';
import type { Classroom } from '../../../classroom/state.js';
import { classRefusalCard } from '../../../screens/class/channel.js';
import {
  badExtension,
  dueSetCard,
  GAMES_OR_PUZZLES,
  PUZZLE_GRADE,
  whoHasFinishedCard,
} from '../../../screens/class/homework-desk.js';
import type { Caller } from '../caller.js';
import { numberIn } from '../table/slash-options.js';
import { actAsHost, chosenStudent, type Hosted } from './host.js';
import { openClass } from './hosting.js';
import { CLASS_OPTIONS, COURSE_OPTION, withSettings } from './settings.js';

const USUAL_DAYS = 3;
const MOST_DAYS = 60;
/** A class's options that mean nothing where each student plays alone, with no clock. */
const LIVE_ONLY = ['preset', 'minutes', 'regroup', 'offer_seconds', 'answer_seconds', 'veto', 'deals'];

export const HOMEWORK_OPTIONS: readonly CommandOption[] = [
  {
    kind: 'integer',
    name: 'days',
    description: `Days until it is due (${USUAL_DAYS} unless you say)`,
    min: 1,
    max: MOST_DAYS,
  },
  { kind: 'integer', name: 'puzzles', description: 'Set this many puzzles, in place of games', min: 1, max: 50 },
  ...CLASS_OPTIONS.filter(({ name }) => !LIVE_ONLY.includes(name)),
  COURSE_OPTION,
];

export async function setHomework(caller: Caller, options: Options): Promise<void> {
  const puzzles = numberIn(options, 'puzzles') ?? null;
  if (puzzles !== null && (options.games ?? options.modes) !== undefined) throw new UserError(GAMES_OR_PUZZLES);
  if (puzzles !== null && (options.grade ?? 'participation') !== 'participation') throw new UserError(PUZZLE_GRADE);
  const ms = (numberIn(options, 'days') ?? USUAL_DAYS) * DAY;
  await openClass(caller, withSettings(HOMEWORK, options), {
    courseName: options.course,
    homework: { ms, puzzles, hasModel: caller.services.model !== null },
  });
}

function homeworkOf({ homework }: Classroom): Homework {
  if (homework === null) throw new UserError(classRefusalCard({ kind: 'notHomework' }));
  return homework;
}

export async function showFinishers(caller: Caller, { classroom }: Hosted): Promise<void> {
  const people = await caller.services.people.lookUp([...classroom.participants.keys()]);
  await caller.reply(whoHasFinishedCard(homeworkDeskOf(classroom, homeworkOf(classroom)), people));
}

/** "2", "1,5 days" or "36 hours". */
function lengthOf(typed: string): number {
  const [, count = '', unit = ''] = /^\+?(\d+(?:[.,]\d{1,2})?)\s*(d|days?|h|hrs?|hours?)?$/i.exec(typed.trim()) ?? [];
  const ms = Math.round(Number(count.replace(',', '.')) * (/^h/i.test(unit) ? HOUR : DAY));
  if (ms <= 0 || ms > MOST_DAYS * DAY) throw new UserError(badExtension(MOST_DAYS));
  return ms;
}

/** In a chat it may be someone who missed the due time before joining. Only their id is kept, and goes with the homework. */
async function studentToExtend(caller: Caller, hosted: Hosted, userId: string): Promise<string> {
  const { classroom } = hosted;
  const { platform, space } = classroom.venue;
  homeworkOf(classroom);
  if (classroom.end !== null) throw new UserError(classRefusalCard({ kind: 'closed' }));
  if (platform === 'web') return (await chosenStudent(caller, hosted, userId)).id;
  return (await caller.services.people.meet({ platform, space, userId }, null)).id;
}

export async function extendHomework(caller: Caller, hosted: Hosted, { answers }: Submission): Promise<void> {
  const ms = lengthOf(answers.time ?? '');
  const student = answers.user ? await studentToExtend(caller, hosted, answers.user) : null;
  const after = await actAsHost(caller, hosted, { kind: 'extend', student, ms });
  await caller.reply(dueSetCard(student !== null, dueFor(homeworkOf(after), student).at));
}
