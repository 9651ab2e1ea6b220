/** The systems whose exports we know, which matters for the gradebook and for the rows that they add. */
import { keyOf } from './headings.js';
import type { RosterSource } from './roster.js';

/** Moodle translates its headings. Its "ID number", "Institution" and "Department" in the commonest languages: */
const MOODLE_TRANSLATIONS = [
  ['idnummer', 'institution', 'abteilung'],
  ['numerodidentification', 'institution', 'departement'],
  ['numerodeid', 'institucion', 'departamento'],
  ['numerodeidentificacao', 'instituicao', 'departamento'],
  ['codiceidentificativo', 'istituzione', 'dipartimento'],
];

export function sourceOf(headings: readonly string[]): RosterSource {
  const keys = headings.map(keyOf);
  const has = (...wanted: string[]): boolean => wanted.every((key) => keys.includes(key));
  if (has('id', 'sisuserid') || has('id', 'sisloginid') || has('student', 'id', 'section')) return 'canvas';
  if (keys[1] === 'id' && /\bSIS\b/.test(headings[2] ?? '')) return 'canvas';
  if (has('orgdefinedid') || has('username', 'endoflineindicator')) return 'brightspace';
  if (has('userid', 'username', 'status') || has('userid', 'fullname', 'displayname')) return 'slack';
  if (has('username', 'lastname', 'firstname') && (has('studentid') || has('lastaccess'))) return 'blackboard';
  if (has('idnumber', 'emailaddress') || MOODLE_TRANSLATIONS.some((each) => has(...each))) return 'moodle';
  // Sakai's first two headings are common ones, so it is known by an item such as "Essay [10]" or "* Essay".
  const isSakai = keys[0] === 'studentid' && /^(?:student)?name$/.test(keys[1] ?? '');
  return isSakai && headings.some((heading) => /\[[\d.,]+\]$|^[*#] \S/.test(heading)) ? 'sakai' : 'table';
}

/** The accounts that each system adds to its export, which are nobody in the class. `keys` are the headings' keys. */
export function isStandIn(
  source: RosterSource,
  keys: readonly string[],
  cells: readonly string[],
  name: string,
): boolean {
  const cell = (key: string): string => cells[keys.indexOf(key)] ?? '';
  if (source === 'slack') return /bot|deactivated/i.test(cell('status')) || /^uslackbot$/i.test(cell('userid'));
  if (source === 'blackboard') return /_previewuser$/i.test(cell('username'));
  if (source === 'brightspace') return /^(?:zz)?demo (?:zz)?student$/i.test(name);
  if (source !== 'canvas' || cell('sisuserid') !== '') return false;
  // In any language, the test student's login is a SHA-1 hash.
  return /^test student$/i.test(name) || cells.some((text) => /^[\da-f]{40}$/i.test(text));
}
