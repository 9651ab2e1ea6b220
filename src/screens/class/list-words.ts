/** Words for how a class list was read, shared by the host's card and `chiptable roster`. */
import type { Layout, Role } from '../../roster/layout.js';
import type { RosterSource } from '../../roster/roster.js';
import { clipped } from '../words.js';

export const SOURCE_WORDS: Readonly<Record<RosterSource, string>> = {
  canvas: 'a Canvas gradebook',
  moodle: 'a Moodle export',
  blackboard: 'a Blackboard export',
  brightspace: 'a Brightspace export',
  sakai: 'a Sakai export',
  slack: 'a Slack member list',
  table: 'a table',
  list: 'a plain list',
};

const ROLE_WORDS: readonly (readonly [Role | null, string])[] = [
  ['name', 'Name'],
  ['first', 'First name'],
  ['particle', 'Before the surname'],
  ['last', 'Surname'],
  ['id', 'ID'],
  ['email', 'Email'],
  ['alias', 'Also kept, for matching'],
  ['kept', 'Also kept, for the gradebook'],
  [null, 'Not kept'],
];
const MOST_NAMED = 6;

export function columnName({ columns }: Layout, index: number): string {
  return clipped(columns[index]?.heading || `column ${index + 1}`, 30);
}

/** One line for each role, such as "Surname: Zuname". */
export function roleLines(layout: Layout): string[] {
  return ROLE_WORDS.flatMap(([role, words]) => {
    const names = layout.columns.flatMap((column, index) =>
      column.role === role && column.heading + column.example !== '' ? [columnName(layout, index)] : [],
    );
    const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
    return names.length === 0 ? [] : [`${words}: ${names.slice(0, MOST_NAMED).join(', ')}${more}`];
  });
}

/** Such as "Read as UTF-8, with headings on line 3." */
export function readAs({ encoding, sheet, header }: Layout): string {
  const form = encoding === null ? `Read from sheet “${clipped(sheet ?? '', 40)}”` : `Read as ${encoding}`;
  const guessed = encoding !== null && !/^utf/i.test(encoding) ? ' Check the accents.' : '';
  return `${form}, with ${header === null ? 'no headings' : `headings on line ${header}`}.${guessed}`;
}
