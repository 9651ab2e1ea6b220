/** Which columns hold people's names. */
import { type Column, echoIn, fullNameShare, labelOf, means, ranked, shareOf, spelling, varietyOf } from './columns.js';
import { isCaption, keyOf } from './headings.js';
import { RosterQuestion } from './layout.js';

export interface NameColumns {
  /** Best first. A row's name is the first that it has. */
  readonly whole: readonly Column[];
  readonly first: Column | undefined;
  readonly particle: Column | undefined;
  /** Two, where people have two surnames. */
  readonly last: readonly Column[];
}

export const NO_NAMES: NameColumns = { whole: [], first: undefined, particle: undefined, last: [] };

const PARTICLE = /^(?:(?:van|von|de|den|der|het|te|ten|ter|op|in|'t|la|le|du|da|di|zu) ?)+$/i;
/** What a column of roles, answers or attendance holds, which has the shape of a name. */
const STATUS =
  /^(?:yes|no|true|false|[a-z男女남여]|male|female|student|teacher|guest|member|attendee|presenter|organi[sz]er|present|absent|late|joined(?: before)?|left|active|enrolled)$/i;

function holdsNames(column: Column): boolean {
  const { filled, hint } = column;
  if (filled.length === 0 || filled.every((cell) => STATUS.test(cell) || isCaption(cell))) return hint?.exact === true;
  // Under a plain heading, a name may be in lower case, hold a digit or be only an address.
  return hint?.exact ? shareOf(column, 'name', 'login', 'text', 'email') > 0.5 : shareOf(column, 'name', 'login') > 0.6;
}

/** "ann.lee" and "alee" both put Ann first. Positive if `a` comes first, negative if `b` does. */
function orderIn(addresses: Column, a: Column, b: Column): number {
  const leads = (address: string, one: string, other: string): number =>
    Number(one !== '' && other.length > 1 && [one + other, one[0] + other].some((each) => address.startsWith(each)));
  const votes = addresses.cells.map((cell, at) => {
    const [address, one, other] = [spelling(cell), keyOf(a.cells[at] ?? ''), keyOf(b.cells[at] ?? '')];
    return leads(address, one, other) - leads(address, other, one);
  });
  return votes.reduce((sum, vote) => sum + vote, 0) / Math.max(1, addresses.filled.length);
}

/** With no heading to go by: one column of full names, or two halves whose order the addresses show. */
function byCells(candidates: readonly Column[], addresses: readonly Column[]): NameColumns {
  const echoed = candidates.filter((column) => addresses.some((each) => echoIn(column, each) > 0.5));
  for (const [a, b] of candidates.flatMap((a) => candidates.map((b) => [a, b] as const))) {
    if (a !== b && addresses.some((each) => orderIn(each, a, b) > 0.5)) return { ...NO_NAMES, first: a, last: [b] };
  }
  const full = (echoed.length > 0 ? echoed : candidates).filter((column) => fullNameShare(column) > 0.6);
  const [only] = full.length === 1 ? full : candidates.length === 1 ? candidates : [];
  // "García López" beside "Ana" is half a name, unless the address spells out both of its words.
  const isRival = (other: Column): boolean =>
    other !== only &&
    Math.abs(other.index - (only?.index ?? 0)) === 1 &&
    (echoed.length === 0 || echoed.includes(other));
  if (only !== undefined && !candidates.some(isRival)) return { ...NO_NAMES, whole: [only] };
  if (candidates.length === 0) return NO_NAMES;
  const labels = candidates.slice(0, 3).map(labelOf).join(' and ');
  throw new RosterQuestion(`I cannot tell how ${labels} make a name.`, 'name');
}

/** `free` are the columns that have no role yet. */
export function nameColumns(free: readonly Column[], all: readonly Column[], given: Partial<NameColumns>): NameColumns {
  const headed = ranked(free.filter(holdsNames));
  const best = (meaning: 'first' | 'last' | 'secondLast'): Column[] => {
    const fitting = headed.filter((column) => means(column, meaning));
    // A form's own name columns are empty when it was answered without signing in.
    return [...fitting.filter(({ filled }) => filled.length > 0), ...fitting].slice(0, 1);
  };
  const unheaded = free.filter(
    (column) =>
      (column.hint === null || (!column.hint.exact && !means(column, 'other'))) &&
      holdsNames(column) &&
      shareOf(column, 'name') > 0.6 &&
      column.filled.length > column.cells.length / 2 &&
      varietyOf(column, all) > 0.5,
  );
  const weight = (column: Column): number =>
    (column.filled.length / Math.max(1, column.cells.length)) * (1 + fullNameShare(column)) +
    Number(column.hint?.exact);
  // GitHub Classroom's "identifier" holds whatever the teacher listed.
  const wholes = headed
    .filter(
      (column) => means(column, 'name', 'person') || (means(column, 'id', 'login') && fullNameShare(column) > 0.6),
    )
    .filter((column) => column.hint?.exact || varietyOf(column, all) > 0.5)
    .toSorted((a, b) => Math.round(2 * weight(b)) - Math.round(2 * weight(a)));
  const whole = [...wholes, ...headed.filter((column) => means(column, 'nickname'))];
  let first = given.first ?? best('first')[0];
  let last = given.last ?? [...best('last'), ...best('secondLast')];
  const half = first === undefined || last.length === 0 ? (first ?? last[0]) : undefined;
  if (half !== undefined && wholes.length === 0) {
    const beside = unheaded.filter((column) => column !== half && Math.abs(column.index - half.index) === 1);
    if (beside.length > 1) throw new RosterQuestion(`Which column goes with ${labelOf(half)} to make a name?`, 'name');
    if (first === undefined) first = beside[0];
    else last = beside;
  }
  const named = [...whole, ...last, ...(first ? [first] : [])];
  if (named.every(({ filled }) => filled.length === 0) && unheaded.length > 0) {
    const addresses = all.filter(({ kind }) => kind === 'email' || kind === 'login');
    return byCells(unheaded, addresses);
  }
  const particle = free.find(
    (column) =>
      means(column, 'particle') ||
      (column.hint === null && column.filled.length > 0 && column.filled.every((cell) => PARTICLE.test(cell))),
  );
  return { whole, first, particle, last };
}
