/**
 * What a class must still know of an account that has been forgotten, so that forgetting gets round none of its rules.
 * It is filed under a hash of the class and the account, holds no name, and does not lead to the pseudonym in the games.
 */
import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Classroom } from '../../classroom/state.js';
import type { Account } from '../../store/store.js';
import type { Services } from './services.js';

const traceSchema = z.object({ removed: z.boolean(), played: z.boolean(), erasedRow: z.boolean() });
export type Trace = z.infer<typeof traceSchema>;
type User = Pick<Account, 'platform' | 'userId'>;

function keyOf(classroom: Classroom, { platform, userId }: User): string {
  return `forgotten:${createHash('sha256').update(`${classroom.id}:${platform}:${userId}`).digest('hex').slice(0, 32)}`;
}

export async function traceOf({ store }: Services, classroom: Classroom, user: User): Promise<Trace> {
  const note = await store.notes.get(classroom.id, keyOf(classroom, user));
  return note === null ? { removed: false, played: false, erasedRow: false } : traceSchema.parse(JSON.parse(note.body));
}

export async function leaveTrace({ store }: Services, classroom: Classroom, user: User, trace: Trace): Promise<void> {
  if (Object.values(trace).includes(true))
    await store.notes.save({
      streamId: classroom.id,
      key: keyOf(classroom, user),
      personId: null,
      body: JSON.stringify(trace),
    });
}
