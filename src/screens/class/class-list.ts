/** What hosts and students are told about the class list. */
import { type Block, bold, type Card, note, text } from '../../chat/card.js';
import { clipped, counted, listed } from '../words.js';

export const NO_CLASS_LIST = 'This class has no class list.';
export const FILE_OR_PASTE = 'Please upload a file or paste a list: one or the other.';
export const NOT_ON_LIST = 'I can’t find that on the class list. Try the full name, email or ID as the school has it.';
export const SEVERAL_ON_LIST = 'More than one entry fits that. Please give the email or ID.';
export const FOUND_ON_LIST = 'Thank you. I have found you on the class list.';
export const MATCHED = 'Matched.';

export interface Attendance {
  readonly joined: readonly string[];
  /** Null without a class list. */
  readonly roster: {
    readonly size: number;
    readonly missing: readonly string[];
    readonly unmatched: readonly string[];
  } | null;
}

const NAMES_SHOWN = 30;

function nameList(heading: string, names: readonly string[]): Block[] {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => clipped(name, 40));
  const more = names.length > NAMES_SHOWN ? [`${names.length - NAMES_SHOWN} more, in the file`] : [];
  return names.length === 0 ? [] : [text(bold(`${heading} (${names.length}): `), listed([...shown, ...more]))];
}

export function attendanceCard({ joined, roster }: Attendance, notes: readonly string[] = []): Card {
  const lists: [string, readonly string[]][] =
    roster === null
      ? [['Joined', joined]]
      : [
          ['Missing', roster.missing],
          ['Joined, but not matched to the list', roster.unmatched],
        ];
  const summary =
    roster === null
      ? `${counted(joined.length, 'person', 'people')} joined.`
      : `${roster.size - roster.missing.length} of the ${roster.size} on the list have joined.`;
  const whole = lists.map(([heading, names]) => `${heading}\n${names.join('\n')}\n`).join('\n');
  const long = lists.some(([, names]) => names.length > NAMES_SHOWN);
  return {
    blocks: [
      text(summary),
      ...lists.flatMap(([heading, names]) => nameList(heading, names)),
      ...notes.map((each) => note(each)),
    ],
    files: long ? [{ name: 'attendance.txt', bytes: new TextEncoder().encode(whole) }] : undefined,
  };
}
