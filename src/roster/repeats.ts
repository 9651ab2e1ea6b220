/** Lists each person once. */
import { distance } from 'fastest-levenshtein';
import { handleKey, wordsOf } from './identity.js';
import { type ListedPerson, type Listing, noteOn, quoted, RosterFault } from './roster.js';

function agrees(a: string | null, b: string | null): boolean {
  return a === null || b === null || handleKey(a) === handleKey(b);
}

/** The same words, or some of them: "Mara Quill" and "Quill, Mara T". */
function namesAgree(a: string | null, b: string | null): boolean {
  const [shorter = [], longer = []] = [wordsOf(a ?? ''), wordsOf(b ?? '')].sort((x, y) => x.length - y.length);
  return shorter.every((word) => longer.includes(word));
}

/** One name, mistyped once. Only ask this of two rows that share a key. */
function isSlip(a: string | null | undefined, b: string | null): boolean {
  return distance(wordsOf(a ?? '').join(), wordsOf(b ?? '').join()) <= 2;
}

function merged(earlier: ListedPerson, later: ListedPerson): ListedPerson {
  const isFuller = wordsOf(earlier.name ?? '').length < Math.min(2, wordsOf(later.name ?? '').length);
  const [main, other] = isFuller ? [later, earlier] : [earlier, later];
  const alias = other.name === null || agrees(main.name, other.name) ? [] : [other.name];
  return {
    line: earlier.line,
    name: main.name,
    id: earlier.id ?? later.id,
    email: earlier.email ?? later.email,
    cells: main.cells.map((cell, index) => cell || (other.cells[index] ?? '')),
    handles: [...new Set([...earlier.handles, ...later.handles, ...alias])],
  };
}

/** A row repeats another when they share an id or email and agree on the rest, or are the same bare name. */
export function withoutRepeats({ people: listed, isLog = false }: Listing): Pick<Listing, 'people' | 'notes'> {
  const people: ListedPerson[] = [];
  const places = new Map<string, number>();
  const [repeats, namesakes]: [number[], number[]] = [[], []];
  for (const person of listed) {
    const { id, email, line, name } = person;
    const isBare = id === null && email === null;
    // In a log, someone can join once as a guest and once signed in.
    const byName = name !== null && (isBare || isLog) && `name ${name.toLowerCase()}`;
    const keys = [id && `id ${handleKey(id)}`, email && `email ${email}`, byName].filter(
      (key) => typeof key === 'string',
    );
    const place = keys.map((key) => places.get(key)).find((found) => found !== undefined) ?? -1;
    const earlier = people[place];
    const sharesEmail = email !== null && earlier?.email === email;
    const sameName = namesAgree(earlier?.name ?? null, name) || (isLog && (sharesEmail || isSlip(earlier?.name, name)));
    // Someone who answers a form twice may give another address the second time.
    const sameEmail = agrees(earlier?.email ?? null, email) || (isLog && id !== null && earlier?.id === id);
    if (earlier !== undefined && sameName && sameEmail && agrees(earlier.id, id)) {
      people[place] = merged(earlier, person);
      (isBare ? namesakes : repeats).push(line);
      for (const key of keys) places.set(key, place);
      continue;
    }
    // Canvas has two kinds of id, and one person's can equal another's of the other kind.
    const sharesId = id !== null && earlier?.id === id && earlier.handles[1] === person.handles[1];
    if (earlier !== undefined && (sharesId || (sharesEmail && (sameName || agrees(earlier.id, id))))) {
      const shared = quoted((sharesId ? id : email) ?? '');
      throw new RosterFault(
        `${shared} is also on line ${earlier.line}, with other details. Correct or delete one.`,
        line,
      );
    }
    for (const key of keys) places.set(key, people.length);
    people.push(person);
  }
  const namesakeNote = noteOn('Skipped as a repeated name (add emails if these are different people)', namesakes);
  return { people, notes: [...noteOn('Skipped as a repeat', repeats), ...namesakeNote] };
}
