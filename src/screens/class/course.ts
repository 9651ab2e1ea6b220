/** What a host sees of a course. */
import {
  type Attachment,
  type Button,
  bold,
  buttons,
  type Card,
  lines,
  note,
  type Text,
  text,
} from '../../chat/card.js';
import type { Classroom } from '../../classroom/state.js';
import type { RosterSource } from '../../roster/roster.js';
import { classButtonId } from '../ids/class-ids.js';
import { clipped, counted, listed } from '../words.js';
import { type Checks, claimsWarning } from './class-list.js';
import { deskButton } from './desk.js';
import type { DeskVerb } from './desk-actions.js';
import { withFiles } from './handout.js';
import { importSteps } from './ledgers.js';

export const LONGEST_COURSE_NAME = 80;
export const COURSE_NAME_LENGTH = `A course’s name takes 1 to ${LONGEST_COURSE_NAME} characters.`;
export const NO_COURSE = 'You are in no course here. A host starts one with /chips class open course=NAME.';
export const NOT_A_COURSE = 'This class belongs to no course. /chips class course NAME puts it in one.';
export const NO_CLASS_HERE = 'You have hosted no class in this channel. Type this in the channel of the class to add.';
export const NOTHING_TO_GRADE = 'No class of this course has started yet, so there is nothing to report.';
export const COURSE_DELETED = 'The course and its class list are deleted. Its classes remain, each on its own.';

/** A card holds only so many lines and buttons. The gradebook holds every class. */
export const CLASSES_SHOWN = 12;
const DESKS_SHOWN = 5;

/** `others` are the host's other courses, which are named when a new one is made, in case it is a typing slip. */
export function courseJoinedWords(title: string, course: string, others: readonly string[] | null): string {
  if (others === null) return `“${title}” is part of the course “${course}”.`;
  const named = others.slice(0, 5).map((other) => `“${clipped(other, 40)}”`);
  const slip =
    others.length === 0 ? '' : ` If you meant ${listed(named, 'or')}, move it with /chips class course NAME.`;
  return `“${title}” begins a new course, “${course}”. /chips course shows it.${slip}`;
}

export const LIST_MOVED = 'Its class list and matches are now the course’s.';

export function twoListsWords(title: string, course: string): string {
  return `“${title}” has a class list of its own, and so has “${course}”. The course’s list now counts, and the other is deleted.`;
}

export function courseCard(
  course: Classroom,
  classes: readonly Classroom[],
  students: { all: number; matched: number },
): Card {
  const numbered = classes.map((classroom, index) => ({ classroom, number: index + 1 }));
  const rows = numbered
    .slice(-CLASSES_SHOWN)
    .map(
      ({ classroom, number }): Text => [
        `#${number} `,
        bold(clipped(classroom.protocol.title, 40)),
        classroom.end?.why === 'cancelled'
          ? ' · cancelled'
          : ` · ${classroom.homework ? 'homework, ' : ''}${classroom.participants.size} joined`,
      ],
    );
  const desks = numbered
    .slice(-DESKS_SHOWN)
    .map(({ classroom, number }): Button => ({ id: classButtonId(classroom.id, 'desk'), label: `Desk ${number}` }));
  const button = (verb: DeskVerb): Button => deskButton(course.id, verb);
  const matched =
    course.roster === null ? 'There is no class list yet.' : `Matched to the class list: ${students.matched}.`;
  return {
    title: `Course: ${course.protocol.title}`,
    blocks: [
      ...(rows.length === 0 ? [] : [lines(...rows)]),
      text(`${counted(students.all, 'student has', 'students have')} taken part. ${matched}`),
      note(`To add to it, give course="${course.protocol.title}" to /chips class open or /chips class homework.`),
      ...buttons(button('gradebook'), button('weeks'), button('dissolve')),
      ...buttons(button('who'), button('roster'), course.roster !== null && button('match'), button('cohost')),
      ...buttons(...desks),
    ],
  };
}

export function dissolveCard({ id, protocol }: Classroom): Card {
  return {
    blocks: [
      text(`Delete the course “${protocol.title}”? Its class list and matches are gone for good. Its classes remain.`),
      ...buttons(deskButton(id, 'dissolve!')),
    ],
  };
}

export interface CourseGradebook {
  readonly columns: number;
  /** The titles of classes whose scores can still change. */
  readonly open: readonly string[];
  /** Null with no class list. */
  readonly list: {
    readonly source: RosterSource;
    readonly outOf: number;
    readonly unmatched: number;
    readonly checks: Checks;
  } | null;
}

export function courseGradebookCard({ columns, open, list }: CourseGradebook, files: readonly Attachment[]): Card {
  const stillOpen = listed(open.slice(0, 5).map((title) => `“${clipped(title, 40)}”`));
  const about =
    list === null
      ? ['Add a class list to get them in your gradebook’s own form.']
      : [
          importSteps(list.source, list.outOf),
          claimsWarning(list.checks),
          list.unmatched > 0 &&
            `${counted(list.unmatched, 'person is', 'people are')} not matched to the list: see unmatched.csv.`,
        ];
  return withFiles(
    [
      `Here are the grades of ${counted(columns, 'class', 'classes')}, a column each. Someone absent has no score.`,
      open.length > 0 && `Scores can still change in ${stillOpen}.`,
      ...about,
    ],
    ...files,
  );
}
