/** Prolific's ids are notes, never events, so that they reach no bundle and are erased with their person or class. */
import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Services } from './services.js';

const idsSchema = z.object({ participant: z.string(), study: z.string().nullable(), session: z.string().nullable() });
type ProlificIds = z.infer<typeof idsSchema>;

export function idsNoteKey(person: string): string {
  return `prolific:${person}`;
}

export function idsIn(body: string | undefined): ProlificIds | null {
  return body === undefined ? null : idsSchema.parse(JSON.parse(body));
}

export function saveIds({ store }: Services, classId: string, person: string, ids: ProlificIds): Promise<void> {
  return store.notes.save({ streamId: classId, key: idsNoteKey(person), personId: person, body: JSON.stringify(ids) });
}

/** This mark outlasts its person, or being forgotten would buy a second go. It does not lead to their pseudonym. */
function usedKey(classId: string, id: string): string {
  return `prolific-used:${createHash('sha256').update(`${classId}:${id}`).digest('hex').slice(0, 32)}`;
}

export async function isUsed({ store }: Services, classId: string, id: string): Promise<boolean> {
  return (await store.notes.get(classId, usedKey(classId, id))) !== null;
}

export function markUsed({ store }: Services, classId: string, id: string): Promise<void> {
  return store.notes.save({ streamId: classId, key: usedKey(classId, id), personId: null, body: '' });
}
