/** Writes scores in the form that the class list's own system imports. docs/rosters.md gives each one's rules. */
import { type CsvValue, toCsv } from '../base/csv.js';
import { keyOf } from './headings.js';
import { wordsOf } from './identity.js';
import { peopleOf, type Roster, type RosterPerson, type RosterSource } from './roster.js';

export interface GradeColumn {
  /** An import overwrites a column of the same title: see `distinctTitle`. */
  readonly title: string;
  readonly outOf: number;
  /** By row. A row with no score is absent, which no system takes for zero. */
  readonly scores: ReadonlyMap<number, number>;
}

export interface GradebookFile {
  readonly fileName: string;
  readonly bytes: Uint8Array;
}

interface Column {
  readonly heading: string;
  cell(person: RosterPerson & { readonly row: number }): CsvValue;
}

/** What Moodle gives a new grade item. A file cannot set it. */
const MOODLE_OUT_OF = 100;
const CANVAS_COLUMNS = ['ID', 'SIS User ID', 'SIS Login ID', 'Integration ID', 'Root Account', 'Section'];
const CANVAS_OPTIONAL = ['Integration ID', 'Root Account'];

/** The same each time that one class is exported, and different for another class of the same title. */
export function distinctTitle(title: string, openedAt: number, id: string): string {
  return `${title} ${new Date(openedAt).toISOString().slice(0, 10)} ${id.slice(-4)}`;
}

function plainTitle(title: string): string {
  return (
    title
      // Canvas reads "(123)" and Blackboard "|123" as the number of an existing column, which would be overwritten.
      .replace(/\((\d+)\)/g, '$1')
      .replace(/[|[\]<>\s]+/g, ' ')
      // Sakai takes a heading that starts with # or * for a remark.
      .replace(/^[#*=+@\s-]+/, '')
      // Canvas drops a column whose title holds one of its own totals, such as "Final Score", in that case of letters.
      .replace(/(?<=(?:Current|Final|Override) )(?:Score|Points|Grade|Status)/g, (word) => word.toLowerCase())
      .trim() || 'Chiptable'
  );
}

function headingFor(source: RosterSource, title: string, outOf: number): string {
  switch (source) {
    case 'canvas':
      return title;
    case 'moodle':
      return `${title} (out of ${MOODLE_OUT_OF})`;
    case 'blackboard':
      return `${title} [Total Pts: ${outOf} Score]`;
    case 'brightspace':
      return `${title} Points Grade`;
    case 'sakai':
      return `${title} [${outOf}]`;
    case 'slack':
    case 'table':
    case 'list':
      return `${title} (out of ${outOf})`;
  }
}

function scoreColumn(source: RosterSource, { outOf, scores }: GradeColumn, title: string): Column {
  const isMoodle = source === 'moodle';
  return {
    heading: headingFor(source, title, outOf),
    cell({ row }) {
      const score = (scores.get(row) ?? Number.NaN) * (isMoodle ? MOODLE_OUT_OF / outOf : 1);
      // In a new item, Moodle takes only a dash for "no grade".
      return Number.isFinite(score) ? Math.round(score * 100) / 100 : isMoodle ? { unguarded: '-' } : '';
    },
  };
}

/** Canvas, Brightspace and Sakai go by position, so their keys are put back where a host may have moved them from. */
function identityColumns({ source, columns: headings }: Roster): Column[] {
  const all = headings.map((heading, index): Column => ({ heading, cell: ({ cells }) => cells[index] ?? '' }));
  const own = (heading: string): Column[] =>
    all
      .filter((column) => keyOf(column.heading) === keyOf(heading))
      .map((column) => ({ ...column, heading }))
      .slice(0, 1);
  const besides = (...keys: string[]): Column[] =>
    all.filter(({ heading }) => !keys.map(keyOf).includes(keyOf(heading)));
  if (source === 'canvas') {
    const [student = { heading: 'Student', cell: ({ name }: RosterPerson) => name ?? '' }] = own('Student');
    const blank = (heading: string): Column[] =>
      CANVAS_OPTIONAL.includes(heading) ? [] : [{ heading, cell: () => '' }];
    return [student, ...CANVAS_COLUMNS.flatMap((heading) => (own(heading).length > 0 ? own(heading) : blank(heading)))];
  }
  if (source === 'brightspace')
    return [...own('OrgDefinedId'), ...own('Username'), ...besides('OrgDefinedId', 'Username')];
  // Sakai would make a grade item of any further column whose heading does not start with #.
  return source === 'sakai'
    ? all.map((column, index) => (index < 2 ? column : { ...column, heading: column.heading.replace(/^#? ?/, '# ') }))
    : all;
}

/** The roster's identity columns, then the scores. `name` names the file. */
export function gradebook(roster: Roster, grades: readonly GradeColumn[], name: string): GradebookFile {
  const { source } = roster;
  const identity = identityColumns(roster);
  const titles = identity.map(({ heading }) => heading);
  const scores = grades.map((column) => {
    let title = plainTitle(column.title);
    for (let copy = 2; titles.includes(title); copy += 1) title = `${plainTitle(column.title)} ${copy}`;
    titles.push(title);
    return scoreColumn(source, column, title);
  });
  const ending = source === 'brightspace' ? [{ heading: 'End-of-Line Indicator', cell: () => '#' }] : [];
  const columns: Column[] = [...identity, ...scores, ...ending];
  const rows = peopleOf(roster).map((person) => columns.map((column) => column.cell(person)));
  const points = [
    ...identity.map((_, index) => (index === 0 ? '    Points Possible' : '')),
    ...grades.map(({ outOf }) => outOf),
  ];
  const csv = toCsv(
    columns.map(({ heading }) => heading),
    source === 'canvas' ? [points, ...rows] : rows,
    { quoteAll: source === 'blackboard' },
  );
  const words = wordsOf(name).filter((word) => /^[a-z\d]+$/.test(word));
  // Excel needs a byte order mark to show accents. These importers would read it as part of the first heading.
  const mark = source === 'canvas' || source === 'brightspace' || source === 'sakai' ? '' : '\ufeff';
  return {
    fileName: `${words.join('-').slice(0, 60) || 'chiptable'}-grades.csv`,
    bytes: new TextEncoder().encode(mark + csv),
  };
}
