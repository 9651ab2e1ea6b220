/**
 * The class sees the debrief, and each player knows their own moves and their own table. A figure that rests on
 * private acts is shown only where enough people stand behind it that nobody can subtract their way to another's.
 */

export const FEWEST_IN_POOL = 9;
const FEWEST_ON_A_SIDE = 5;
/** Gains are revealed, so the mean gain of a hidden group could be searched for among the subsets of a small pool. */
export const FEWEST_FOR_GAINS = 18;

interface Personal {
  readonly person: string | null;
}

function rowsPerPerson(rows: readonly Personal[]): number[] {
  const counts = new Map<string, number>();
  for (const { person } of rows) if (person !== null) counts.set(person, (counts.get(person) ?? 0) + 1);
  return [...counts.values()];
}

export function peopleIn(rows: readonly Personal[]): number {
  return rowsPerPerson(rows).length;
}

/**
 * Whether the rows where `holds` may be counted in public. Both they and the rest need enough people, since "nobody" and
 * "everybody" each tell on every person. Without any one reader's rows, a side must still have room for all of
 * another's, so that "always" and "never" both stay possible for them.
 */
export function isAnonymous<T extends Personal>(pool: readonly T[], holds: (row: T) => boolean): boolean {
  const everyone = rowsPerPerson(pool);
  if (everyone.length < FEWEST_IN_POOL) return false;
  return [pool.filter(holds), pool.filter((row) => !holds(row))].every((side) => {
    const counts = rowsPerPerson(side);
    return counts.length >= FEWEST_ON_A_SIDE && side.length - Math.max(...counts) >= Math.max(...everyone);
  });
}
