import { z } from 'zod';
import type { Answer } from '../../classroom/events.js';
import type { Preference } from '../../classroom/record.js';
import { streamIdSchema } from './table-ids.js';

const STUDENT_VERBS = ['join', 'leave', 'back', 'show', 'agree', 'refuse', 'ready', 'claim', 'dms', 'replies'] as const;
const HOST_VERBS = [
  ...['desk', 'start', 'pause', 'resume', 'cancel', 'cancel!', 'delete', 'delete!', 'who', 'others'],
  ...['debrief', 'debrief!', 'export', 'key', 'grades', 'pay', 'protocol'],
] as const;
/** Each opens a form, whose answers come back under the same id. */
const FORM_VERBS = ['settings', 'roster', 'match', 'cohost', 'time', 'finish', 'say', 'remove', 'keep'] as const;
const SELF_VERBS = ['forget', 'rank', 'unrank'] as const;

export type StudentVerb = (typeof STUDENT_VERBS)[number];
export type HostVerb = (typeof HOST_VERBS)[number];
export type FormVerb = (typeof FORM_VERBS)[number];
export type SelfVerb = (typeof SELF_VERBS)[number];

export type ClassClick = { readonly classroom: string } & (
  | { readonly kind: 'student'; readonly verb: StudentVerb }
  | { readonly kind: 'host'; readonly verb: HostVerb }
  | { readonly kind: 'form'; readonly verb: FormVerb }
  | { readonly kind: 'readmit'; readonly person: string }
  | { readonly kind: 'prefer'; readonly preference: Preference }
  | { readonly kind: 'answer'; readonly answer: Answer }
);

export function classButtonId(classroom: string, verb: StudentVerb | HostVerb | FormVerb): string {
  return `c:${classroom}:${verb}`;
}

export function readmitButtonId(classroom: string, person: string): string {
  return `c:${classroom}:readmit:${person}`;
}

export function preferButtonId(classroom: string, preference: Preference): string {
  return `c:${classroom}:prefer:${preference}`;
}

export function answerButtonId(classroom: string, { stage, table, question, value }: Answer): string {
  return `c:${classroom}:${stage}:${table ?? ''}:${question}:${value}`;
}

export function selfButtonId(verb: SelfVerb): string {
  return `p:${verb}`;
}

export function parseSelfId(id: string): SelfVerb | null {
  return SELF_VERBS.find((verb) => id === selfButtonId(verb)) ?? null;
}

const head = [z.literal('c'), streamIdSchema] as const;
const valueSchema = z.union([z.string().regex(/^\d$/).transform(Number), z.enum(['written', 'skipped'])]);

const clickSchema: z.ZodType<ClassClick> = z.union([
  z
    .tuple([...head, z.literal('readmit'), z.string().max(40)])
    .transform(([, classroom, kind, person]) => ({ classroom, kind, person })),
  z
    .tuple([...head, z.enum(STUDENT_VERBS)])
    .transform(([, classroom, verb]) => ({ classroom, kind: 'student', verb }) as const),
  z
    .tuple([...head, z.enum(HOST_VERBS)])
    .transform(([, classroom, verb]) => ({ classroom, kind: 'host', verb }) as const),
  z
    .tuple([...head, z.enum(FORM_VERBS)])
    .transform(([, classroom, verb]) => ({ classroom, kind: 'form', verb }) as const),
  z
    .tuple([...head, z.literal('prefer'), z.enum(['advisor', 'coach', 'delegate', 'none'])])
    .transform(([, classroom, , preference]) => ({ classroom, kind: 'prefer', preference }) as const),
  z
    .tuple([
      ...head,
      z.enum(['quiz', 'survey', 'rating', 'closing']),
      z.string().max(40),
      z.string().max(30),
      valueSchema,
    ])
    .transform(
      ([, classroom, stage, table, question, value]) =>
        ({ classroom, kind: 'answer', answer: { stage, table: table || null, question, value } }) as const,
    ),
]);

export function parseClassId(id: string): ClassClick | null {
  return clickSchema.safeParse(id.split(':', 7)).data ?? null;
}
