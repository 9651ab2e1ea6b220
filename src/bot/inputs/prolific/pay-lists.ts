import type { Card } from '../../../chat/card.js';
import { payListsOf } from '../../../classroom/prolific/payout.js';
import { type Classroom, isOpen } from '../../../classroom/state.js';
import { payListsCard } from '../../../screens/prolific/host.js';
import { notesOf } from '../../context/dataset.js';
import { idsIn, idsNoteKey } from '../../context/prolific-ids.js';
import type { Services } from '../../context/services.js';

export async function payLists(services: Services, classroom: Classroom): Promise<Card> {
  const [people, notes] = await Promise.all([
    services.people.lookUp([...classroom.participants.keys()]),
    notesOf(services.store, classroom.id),
  ]);
  const lists = payListsOf(classroom, (person) => ({
    name: people.get(person)?.name ?? null,
    ids: idsIn(notes.get(idsNoteKey(person))),
  }));
  return payListsCard(lists, !isOpen(classroom) && lists.unsettled === 0);
}
