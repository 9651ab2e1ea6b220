/** What hosts and students are told about the class list. */
import { type Block, bold, type Card, type Choice, text } from '../../chat/card.js';
import { type CheckVerb, listButtonId } from '../ids/list-ids.js';
import { clipped, counted, listed } from '../words.js';

export const NO_CLASS_LIST = 'This class has no class list.';
export const FILE_OR_PASTE = 'Please upload a file or paste a list: one or the other.';
export const NOT_ON_LIST = 'I can’t find that on the class list. Try the full name, email or ID as the school has it.';
export const SEVERAL_ON_LIST = 'More than one entry fits that. Please give the email or ID.';
export const FOUND_ON_LIST = 'Thank you. I have found you on the class list.';
export const MATCHED = 'Matched.';

export const CHECK_STALE = 'That has changed since this card was drawn. Press Who is here for a new one.';

export interface Checks {
  /** `name` is the display name, and `entry` the one on the list. */
  readonly claims: readonly {
    readonly person: string;
    readonly name: string;
    readonly row: number;
    readonly entry: string;
  }[];
  readonly requests: readonly { readonly row: number; readonly entry: string }[];
}

interface ListedAttendance extends Checks {
  readonly classroom: string;
  /** Of the stored list. */
  readonly key: string;
  readonly size: number;
  readonly missing: readonly string[];
  readonly unmatched: readonly string[];
}

export interface Attendance {
  readonly joined: readonly string[];
  /** Null without a class list. */
  readonly roster: ListedAttendance | null;
}

/** Shared among the card's lists of names, so that it fits in one Discord message. */
const ROOM = 1500;
const MOST_CHOICES = 25;

function claimWords({ name, entry }: Checks['claims'][number]): string {
  return `${clipped(name, 32)} as ${clipped(entry, 32)}`;
}

function checkMenus({ classroom, key, claims, requests }: ListedAttendance): Block[] {
  const menu = (verb: CheckVerb, placeholder: string, choices: readonly Choice[]): Block[] =>
    choices.length === 0
      ? []
      : [
          {
            kind: 'select',
            id: listButtonId(classroom, key, verb),
            placeholder,
            choices: choices.slice(0, MOST_CHOICES),
          },
        ];
  const claimed = claims.map((claim) => ({ value: `${claim.row}:${claim.person}`, label: claimWords(claim) }));
  const asked = requests.map(({ row, entry }) => ({ value: String(row), label: clipped(entry, 60) }));
  return [
    ...menu('confirm', 'Confirm a claim', claimed),
    ...menu('undo', 'Undo a claim', claimed),
    ...menu('erase', 'Erase an entry', asked),
    ...menu('keep', 'Keep an entry', asked),
  ];
}

/** For the grades, which a wrong claim would send to the wrong person. */
export function claimsWarning({ claims }: Checks): string | false {
  return (
    claims.length > 0 &&
    `${counted(claims.length, 'claim differs', 'claims differ')} from the display name. Check under Who is here.`
  );
}

export function attendanceCard({ joined, roster }: Attendance): Card {
  const all: [string, readonly string[]][] =
    roster === null
      ? [['Joined', joined]]
      : [
          ['Missing', roster.missing],
          ['Joined, but not matched to the list', roster.unmatched],
          ['Claims to check', roster.claims.map(claimWords)],
          ['Someone who may be this person asked to be erased', roster.requests.map(({ entry }) => entry)],
        ];
  const lists = all
    .filter(([, names]) => names.length > 0)
    .map(([heading, names], _, { length }) => {
      let room = ROOM / length;
      const shown = names
        .slice(0, 100)
        .map((name) => clipped(name, 70))
        .filter((name) => {
          room -= name.length + 2;
          return room >= 0;
        });
      return {
        heading,
        names,
        shown: shown.length < names.length ? [...shown, `${names.length - shown.length} more, in the file`] : shown,
        isCut: shown.length < names.length,
      };
    });
  const summary =
    roster === null
      ? `${counted(joined.length, 'person', 'people')} joined.`
      : `${roster.size - roster.missing.length} of the ${roster.size} on the list have joined.`;
  const whole = lists.map(({ heading, names }) => `${heading}\n${names.join('\n')}\n`).join('\n');
  return {
    blocks: [
      text(summary),
      ...lists.map(({ heading, names, shown }) => text(bold(`${heading} (${names.length}): `), listed(shown))),
      ...(roster === null ? [] : checkMenus(roster)),
    ],
    files: lists.some(({ isCut }) => isCut)
      ? [{ name: 'attendance.txt', bytes: new TextEncoder().encode(whole) }]
      : undefined,
  };
}
