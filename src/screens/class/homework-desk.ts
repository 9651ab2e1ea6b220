/** What a host sees of a homework. */

import { toCsv } from '../../base/csv.js';
import { type Block, bold, type Card, lines, note, notice, type Text, text } from '../../chat/card.js';
import type { Desk, HomeworkDesk } from '../../classroom/desk.js';
import type { PuzzleResult } from '../../classroom/homework-state.js';
import { type Directory, personName } from '../names.js';
import { THEME_KEYS, THEME_NAMES } from '../practice/themes.js';
import { counted, listed, modeName, percent } from '../words.js';
import { file } from './handout.js';
import { dueTime, workWords } from './homework.js';

export const GAMES_OR_PUZZLES = 'Homework is either games or puzzles. Leave out puzzles, or leave out games and modes.';
export const PUZZLE_GRADE = 'Puzzles are graded for being done. The other grades need games, so leave out grade.';
export const SAME_HOMEWORK = 'Homework of that title is already open in this channel. Give this one another title.';

const NAMES_SHOWN = 15;
const HEADINGS = {
  finished: 'Finished',
  underWay: 'Under way',
  notStarted: 'Not started',
  closed: 'Out of time',
} as const;

function byStatus({ students }: HomeworkDesk): [heading: string, students: HomeworkDesk['students']][] {
  return Object.entries(HEADINGS).flatMap(([status, heading]) => {
    const group = students.filter((each) => each.status === status);
    return group.length === 0 ? [] : [[heading, group]];
  });
}

export function homeworkDeskBlocks({ phase, protocol }: Desk, homework: HomeworkDesk): Block[] {
  const counts = byStatus(homework).map(([heading, group]) => `${group.length} ${heading.toLowerCase()}`);
  const extended =
    homework.extended > 0 ? ` · ${counted(homework.extended, 'student has', 'students have')} more time` : '';
  const due: Text =
    phase === 'cancelled'
      ? [bold('Cancelled')]
      : [bold(phase === 'running' ? 'Due ' : 'Closed. It was due '), dueTime(homework.dueAt), extended];
  const modes = homework.unit === 'game' ? `: ${protocol.modes.map(modeName).join(', then ')}` : '';
  return [
    lines(due, counts.join(' · ') || 'Nobody has joined yet.'),
    note(`Homework of ${workWords(homework)}${modes}.`),
  ];
}

export function whoHasFinishedCard(homework: HomeworkDesk, directory: Directory): Card {
  const groups = byStatus(homework);
  if (groups.length === 0) return notice('Nobody has joined yet.');
  const blocks = groups.map(([heading, group]) => {
    const names = group
      .map(
        ({ person, done, of, status }) =>
          personName(directory, person, 20) + (status === 'finished' || done === 0 ? '' : ` (${done}/${of})`),
      )
      .sort((a, b) => a.localeCompare(b));
    const more = names.length > NAMES_SHOWN ? [`${names.length - NAMES_SHOWN} more, in the file`] : [];
    return text(bold(`${heading} (${group.length}): `), listed([...names.slice(0, NAMES_SHOWN), ...more]));
  });
  const rows = homework.students.map(({ person, status, done, dueAt }) => [
    personName(directory, person, 200),
    HEADINGS[status],
    done,
    new Date(dueAt).toISOString(),
  ]);
  const long = groups.some(([, group]) => group.length > NAMES_SHOWN);
  return {
    blocks: [...blocks, note('With a class list, Who is here names those who have not joined.')],
    files: long ? [file('homework.csv', toCsv(['name', 'status', `${homework.unit}s_done`, 'due'], rows))] : undefined,
  };
}

/** The debrief of a set of puzzles: how the class did on each theme, the weakest first. */
export function puzzleDebriefCard(title: string, results: readonly PuzzleResult[], students: number): Card {
  if (results.length === 0) return notice('Nobody has tried a puzzle yet, so there is nothing to report.');
  const themes = THEME_KEYS.flatMap((theme) => {
    const tries = results.filter((each) => each.theme === theme);
    return tries.length === 0
      ? []
      : [{ theme, tries: tries.length, solved: tries.filter(({ solved }) => solved).length }];
  }).sort((a, b) => a.solved / a.tries - b.solved / b.tries);
  return {
    title: `Results: ${title}`,
    blocks: [
      text(
        `${counted(students, 'student')} tried ${counted(results.length, 'puzzle')}. These were solved at the first try:`,
      ),
      lines(
        ...themes.map(({ theme, tries, solved }) => [
          bold(THEME_NAMES[theme]),
          `: ${solved} of ${tries} (${percent(solved / tries)})`,
        ]),
      ),
      ...(results.every(({ solved }) => solved)
        ? []
        : [note('The theme at the top is the one to go over in class. /chips practice gives you a puzzle to show.')]),
    ],
  };
}

export function dueSetCard(forOne: boolean, dueAt: number): Card {
  return notice(
    forOne ? 'For them it is now due ' : 'It is now due ',
    dueTime(dueAt),
    forOne ? '. I am telling them by DM.' : '.',
  );
}

export function badExtension(mostDays: number): string {
  return `Give the time in days or hours, like 2 or “36 hours”, up to ${mostDays} days.`;
}
