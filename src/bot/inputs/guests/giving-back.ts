/** A host who gives back a lost seat could use its code themselves, so the code opens only what they host. */
import type { Pass, Person } from '../../../store/store.js';
import { eraseDailyGames } from '../../context/daily.js';
import { issuePass } from '../../context/guests/passes.js';
import type { Services } from '../../context/services.js';

function giverKey(guest: string): string {
  return `seat-giver:${guest}`;
}

export async function mayGiveSeat({ store, classes }: Services, host: string, guest: string): Promise<boolean> {
  const hostsOwn = new Set((await store.streams.list({ kind: 'table', members: [host] })).map(({ id }) => id));
  for (const { id, kind, classId, endedAt } of await store.streams.list({ members: [guest] })) {
    // A game that is over still has its review, which shows how they used the AI.
    if (hostsOwn.has(id) || (kind === 'table' && classId === null && endedAt === null)) return false;
    const classroom = kind === 'class' ? await classes.read(id) : null;
    if (classroom === null) continue;
    if (classroom.hosts.includes(guest) || !classroom.hosts.includes(host)) return false;
    if (classroom.classes === null && classroom.participants.has(host)) return false;
  }
  return true;
}

/** The pass names the class, which tells it from one that a guest made for themselves. */
export async function issueSeatCode(services: Services, classId: string, host: string, guest: string): Promise<string> {
  await services.store.notes.save({ streamId: classId, key: giverKey(guest), personId: guest, body: host });
  return issuePass(services, 'move', { personId: guest, streamId: classId });
}

/** Either of them may have sat down somewhere since the code was made. */
export async function stillHolds(services: Services, { streamId, personId }: Pass): Promise<boolean> {
  if (streamId === null || personId === null) return true;
  const giver = await services.store.notes.get(streamId, giverKey(personId));
  return giver !== null && mayGiveSeat(services, giver.body, personId);
}

/** Their casual games stay for the others who played them, but no longer lead back to this seat. */
export async function keepOnlyClasses(services: Services, guest: Person): Promise<void> {
  await eraseDailyGames(services, guest);
  await services.store.streams.dropCasualMember(guest.id);
  await services.store.practice.removeOf(guest.id);
  await services.people.update(guest, { onLeaderboard: false });
}
