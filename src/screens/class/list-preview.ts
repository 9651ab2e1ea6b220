/** Shows a host what was understood of a class list, before it is stored, with menus to correct it. */
import { type Block, bold, buttons, type Card, type Choice, lines, note, text } from '../../chat/card.js';
import type { Layout, Role } from '../../roster/layout.js';
import type { RosterReading } from '../../roster/read-roster.js';
import type { Roster } from '../../roster/roster.js';
import { type DraftVerb, listButtonId } from '../ids/list-ids.js';
import { clipped, counted } from '../words.js';
import { columnName, readAs, roleLines, SOURCE_WORDS } from './list-words.js';

export const DRAFT_GONE = 'I no longer hold that upload. Press Class list to send it again.';
export const DRAFT_DISCARDED = 'Discarded. Nothing was stored.';
export const LIST_SAVED = 'The class list is saved.';

const ROWS_SHOWN = 4;
const MOST_CHOICES = 25;
const ENCODINGS = [
  ['UTF-8', 'any language'],
  ['Windows-1252', 'western Europe, Americas'],
  ['Macintosh', 'old Excel for Mac'],
  ['Windows-1250', 'central Europe'],
  ['Windows-1251', 'Cyrillic'],
  ['Windows-1253', 'Greek'],
  ['Windows-1254', 'Turkish'],
  ['Windows-1255', 'Hebrew'],
  ['Windows-1256', 'Arabic'],
  ['Windows-1257', 'Baltic'],
  ['Shift_JIS', 'Japanese'],
  ['GB18030', 'simplified Chinese'],
  ['Big5', 'traditional Chinese'],
  ['EUC-KR', 'Korean'],
  ['UTF-16LE', 'Excel’s Unicode text'],
] as const;

/** A value is a column's number, or for a name in two columns `FIRST+LAST`. */
function columnChoices(layout: Layout, field: 'name' | 'id' | 'email'): Choice[] {
  // A wide gradebook has more columns than a menu holds, so its marks and times are left off.
  const unwanted = layout.columns.length < MOST_CHOICES ? /^$/ : /^$|^[\d.,%]{1,3}$|^\d+[.,]\d+$|\d:\d/;
  const used = [...layout.columns.entries()].filter(
    ([, { example, role }]) => role !== null || !unwanted.test(example),
  );
  const words = { name: 'Name', id: 'ID', email: 'Email' }[field];
  const single = used.map(([index, { heading, example }]) => ({
    value: String(index + 1),
    label: `${words}: ${heading === '' ? `like ${clipped(example, 30)}` : columnName(layout, index)}`,
  }));
  const wordy = used.filter(([, { example }]) => field === 'name' && !/[\d@]/.test(example)).slice(0, 4);
  const pairs = wordy.flatMap(([a, first]) =>
    wordy
      .filter(([b]) => b !== a)
      .map(([b, last]) => ({
        value: `${a + 1}+${b + 1}`,
        label: `First name ${clipped(first.example, 22)}, surname ${clipped(last.example, 22)}`,
      })),
  );
  return [...[...pairs, ...single].slice(0, MOST_CHOICES - 1), { value: 'none', label: `${words}: none` }];
}

function chosenIn({ columns }: Layout, field: 'name' | 'id' | 'email'): string {
  const number = (wanted: Role): number => columns.findIndex(({ role }) => role === wanted) + 1;
  if (field !== 'name' || number('first') + number('last') === 0) return String(number(field) || 'none');
  return `${number('first') || number('name')}+${number('last') || number('name')}`;
}

/** A value is `sheet:NUMBER`, `header:LINE` or `encoding:NAME`. */
function readingChoices({ sheets, headers, header, encoding }: Layout): Choice[] {
  const headerLines = [...new Set([...headers, 1, 2, 3])].filter((line) => line !== header).slice(0, 6);
  return [
    ...(sheets.length > 1 ? sheets : [])
      .slice(0, 15)
      .map((name, index) => ({ value: `sheet:${index}`, label: `Sheet: ${clipped(name, 40)}` })),
    ...headerLines.map((line) => ({ value: `header:${line}`, label: `The headings are on line ${line}` })),
    { value: 'header:0', label: 'There are no headings or titles' },
    ...(encoding === null && sheets.length > 0 ? [] : ENCODINGS).map(([name, where]) => ({
      value: `encoding:${name}`,
      label: `${name}: ${where}`,
    })),
  ];
}

function firstRows({ people }: Roster): Block {
  const rows = people
    .slice(0, ROWS_SHOWN)
    .map((person) =>
      [...new Set([person?.name, person?.id, person?.email])]
        .flatMap((part) => (part ? [clipped(part, 36)] : []))
        .join(' · '),
    );
  return lines(...rows, ...(people.length > ROWS_SHOWN ? [`and ${people.length - ROWS_SHOWN} more`] : []));
}

export function previewCard(
  classroom: string,
  draft: string,
  reading: Exclude<RosterReading, { kind: 'fault' }>,
): Card {
  const { layout } = reading;
  const id = (verb: DraftVerb): string => listButtonId(classroom, draft, verb);
  const menu = (field: 'name' | 'id' | 'email', placeholder: string): Block[] => {
    const choices = columnChoices(layout, field);
    const selected =
      reading.kind === 'roster' ? choices.find(({ value }) => value === chosenIn(layout, field))?.value : undefined;
    return layout.columns.length > 1 ? [{ kind: 'select', id: id(field), placeholder, choices, selected }] : [];
  };
  const understood =
    reading.kind === 'question'
      ? [text(clipped(reading.message, 400), ' Please choose below.')]
      : [
          text(
            bold(counted(reading.roster.people.length, 'person', 'people')),
            `, from ${SOURCE_WORDS[reading.roster.source]}.`,
          ),
          firstRows(reading.roster),
          note(roleLines(layout).concat(readAs(layout), reading.notes).join('\n').slice(0, 1100)),
        ];
  return {
    title: 'Check the class list',
    blocks: [
      ...understood,
      ...menu('name', 'Choose the name'),
      ...menu('id', 'Choose the ID'),
      ...menu('email', 'Choose the email'),
      {
        kind: 'select',
        id: id('reading'),
        placeholder: layout.sheets.length > 1 ? 'Sheet or headings' : 'Accents or headings',
        choices: readingChoices(layout),
      },
      ...buttons(reading.kind === 'roster' && { id: id('save'), label: 'Save list', style: 'primary' }, {
        id: id('discard'),
        label: 'Discard',
      }),
    ],
  };
}
