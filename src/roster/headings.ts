import { tidy, wordsOf } from './identity.js';
import type { RosterSource } from './roster.js';

/** Each role's headings, best first, without case, accents, spaces or punctuation. */
const HEADINGS = {
  first: ['firstname first givenname givennames forename forenames vorname prenom voornaam fornamn'],
  last: [
    'lastname last surname familyname nachname familienname nomdefamille apellido apellidos cognome',
    'sobrenome achternaam',
  ],
  name: [
    'fullname name names whatisyourname student students pupil learner participant participants attendee',
    'attendees sortablename lastfirst lastnamefirstname firstandlastname nom nomcomplet nombre nombres',
    'nombrecompleto nome naam displayname preferredname',
  ],
  email: [
    'email emails emailaddress emailaddresses mail emailid emailadresse adressedecourriel adresseemail',
    'courriel correo correoelectronico direcciondecorreo',
  ],
  id: [
    'sisuserid sisid studentid studentnumber studentno idnumber userid id sid uid employeenumber',
    'matrikelnummer idnummer numerodidentification numerodeid',
  ],
  login: ['username sisloginid loginid login netid anmeldename'],
  /** Kept for the gradebook, because the source's import expects them or a host sorts by them. */
  kept: [
    'section sections group groups integrationid rootaccount institution department lastaccess availability',
    'middlename',
  ],
} as const;

export type Role = keyof typeof HEADINGS;

export interface Column {
  readonly index: number;
  readonly heading: string;
  readonly key: string;
  readonly role: Role;
  /** Lower is better. */
  readonly rank: number;
}

const KNOWN = new Map(
  Object.entries(HEADINGS).flatMap(([role, keys]) =>
    keys
      .join(' ')
      .split(' ')
      .map((key, rank) => [key, { role: role as Role, rank }] as const),
  ),
);
/** "Student email" is an email. "Parent email" is not theirs. */
const OWNER =
  /^(?:students?|participant|attendee|employee|learner|member|user|your|work|school|university|campus|primary)/;

export function keyOf(heading: string): string {
  return wordsOf(heading).join('');
}

export function columnsOf(cells: readonly string[]): Column[] {
  return cells.flatMap((cell, index) => {
    // A graded item, such as Canvas's "Name (12345)", holds a digit. Nobody's address is a heading, and Sid is not SID.
    if (cell.length > 80 || /[\d@]|^\s*Sid\s*$/.test(cell)) return [];
    const key = keyOf(cell.replace(/\([^()]*\)/g, ''));
    const known = KNOWN.get(key) ?? KNOWN.get(key.replace(OWNER, ''));
    return known === undefined ? [] : [{ index, heading: tidy(cell), key, ...known }];
  });
}

export function identifying(columns: readonly Column[]): Column[] {
  return columns.filter(({ role }) => role !== 'kept');
}

export function sourceOf(cells: readonly string[]): RosterSource {
  const keys = new Set(cells.map(keyOf));
  const has = (...wanted: string[]): boolean => wanted.every((key) => keys.has(key));
  if (has('id', 'sisuserid') || has('id', 'sisloginid') || has('student', 'id', 'section')) return 'canvas';
  if (has('userid', 'username', 'status') || has('userid', 'fullname', 'displayname')) return 'slack';
  if (has('username', 'lastname', 'firstname') && (has('studentid') || has('lastaccess'))) return 'blackboard';
  return has('idnumber', 'emailaddress') ? 'moodle' : 'table';
}

const TITLE_WORDS = [
  /\b(?:roster|report|roll call|gradebook|attendance|enrol+ments?|(?:class|student|name|email) list|list of)\b/i,
  /\b(?:course|semester|workshop|seminar|training|students|participants|attendees)\b/i,
  /\b(?:exported|generated|printed|downloaded|total|(?:19|20)\d\d)\b/i,
  /^(?:#|\/\/)|:(?: |$)|^(?:section|group|team|table|class|page) \w{1,3}\b/i,
];

/** A title, a section heading or a footer. Only ask this of a line with no email. */
export function isCaption(text: string): boolean {
  return TITLE_WORDS.some((pattern) => pattern.test(text));
}
