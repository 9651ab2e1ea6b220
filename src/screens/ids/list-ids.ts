/** The ids of the host's controls for a class list. */
import { z } from 'zod';
import { streamIdSchema } from './table-ids.js';

/** On the preview of an upload. */
const DRAFT_VERBS = ['save', 'discard', 'name', 'id', 'email', 'reading'] as const;
/** On "Who is here". */
const CHECK_VERBS = ['confirm', 'undo', 'erase', 'keep'] as const;
export type DraftVerb = (typeof DRAFT_VERBS)[number];
export type CheckVerb = (typeof CHECK_VERBS)[number];

/** `list` names the upload, or the stored list, that the card showed. */
export type ListClick = { readonly classroom: string; readonly list: string } & (
  | { readonly kind: 'draft'; readonly verb: DraftVerb }
  | { readonly kind: 'check'; readonly verb: CheckVerb }
);

export function listButtonId(classroom: string, list: string, verb: DraftVerb | CheckVerb): string {
  return `list:${classroom}:${list}:${verb}`;
}

const head = [z.literal('list'), streamIdSchema, z.string().max(40)] as const;
const clickSchema: z.ZodType<ListClick> = z.union([
  z
    .tuple([...head, z.enum(DRAFT_VERBS)])
    .transform(([, classroom, list, verb]) => ({ classroom, list, kind: 'draft', verb }) as const),
  z
    .tuple([...head, z.enum(CHECK_VERBS)])
    .transform(([, classroom, list, verb]) => ({ classroom, list, kind: 'check', verb }) as const),
]);

export function parseListId(id: string): ListClick | null {
  return clickSchema.safeParse(id.split(':', 5)).data ?? null;
}
