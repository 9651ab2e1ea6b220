/** Takes someone who asks to be forgotten off a class's list, and never anyone else. */
import type { Classroom } from '../../../classroom/state.js';
import { withoutRow, withRequest } from '../../../roster/roster.js';
import type { Person } from '../../../store/store.js';
import { leaveTrace, traceOf } from '../../context/forgotten.js';
import { editingRoster, isDoubtful, rosterIndexOf, saveRoster, searchRoster } from '../../context/rosters.js';
import type { Services } from '../../context/services.js';

/** `requested`: the row may be someone else's, so a host decides. */
type Erasure = 'erased' | 'requested' | 'none';

async function eraseRow(
  services: Services,
  classroom: Classroom,
  person: Person,
  hasErasedOne: boolean,
): Promise<Erasure> {
  const index = await rosterIndexOf(services, classroom);
  const listing = classroom.participants.get(person.id)?.listing ?? null;
  const row = listing?.row ?? (await searchRoster(services, classroom)).get(person.id) ?? null;
  if (index === null || classroom.roster === null || row === null || !index.roster.people[row]) return 'none';
  // A name that fits only now may have been taken for the purpose.
  const isTheirs = listing?.row !== null && !isDoubtful(index, listing, person.name) && !hasErasedOne;
  await saveRoster(services, classroom, classroom.roster, (isTheirs ? withoutRow : withRequest)(index.roster, row));
  if (!isTheirs) await services.classes.act(classroom.id, { kind: 'unlist', person: person.id });
  return isTheirs ? 'erased' : 'requested';
}

export function forgetInClass(services: Services, classroom: Classroom, person: Person): Promise<Erasure> {
  return editingRoster(services, classroom, async (fresh) => {
    const participant = fresh.participants.get(person.id);
    if (participant === undefined) return 'none';
    const before = await traceOf(services, fresh, person);
    const erasure = await eraseRow(services, fresh, person, before.erasedRow);
    await leaveTrace(services, fresh, person, {
      removed: before.removed || participant.status === 'removed',
      played: before.played || participant.tables.length > 0,
      erasedRow: before.erasedRow || erasure === 'erased',
    });
    return erasure;
  });
}
