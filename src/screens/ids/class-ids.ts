import { z } from 'zod';
import type { Answer } from '../../classroom/events.js';
import type { Preference } from '../../classroom/record.js';
import { DESK_VERBS, type DeskVerb, type FormVerb, type HostVerb, opensForm } from '../class/desk-actions.js';
import { streamIdSchema } from './table-ids.js';

const STUDENT_VERBS = [
  'join',
  'leave',
  'back',
  'show',
  'agree',
  'refuse',
  'ready',
  'claim',
  'page',
  'dms',
  'replies',
  'play',
  'here',
] as const;
const SELF_VERBS = ['forget', 'rank', 'unrank'] as const;

export type StudentVerb = (typeof STUDENT_VERBS)[number];
export type SelfVerb = (typeof SELF_VERBS)[number];

/** `typed` opens the form for a number. */
export type PressedAnswer = Omit<Answer, 'value'> & { readonly value: Answer['value'] | 'typed' };

export type ClassClick = { readonly classroom: string } & (
  | { readonly kind: 'student'; readonly verb: StudentVerb }
  | { readonly kind: 'host'; readonly verb: HostVerb }
  | { readonly kind: 'form'; readonly verb: FormVerb }
  | { readonly kind: 'readmit'; readonly person: string }
  | { readonly kind: 'prefer'; readonly preference: Preference }
  | { readonly kind: 'answer'; readonly answer: PressedAnswer }
);

export function classButtonId(classroom: string, verb: StudentVerb | DeskVerb): string {
  return `c:${classroom}:${verb}`;
}

export function readmitButtonId(classroom: string, person: string): string {
  return `c:${classroom}:readmit:${person}`;
}

export function preferButtonId(classroom: string, preference: Preference): string {
  return `c:${classroom}:prefer:${preference}`;
}

export function answerButtonId(classroom: string, { stage, table, question, value }: PressedAnswer): string {
  return `c:${classroom}:${stage}:${table ?? ''}:${question}:${value}`;
}

export function selfButtonId(verb: SelfVerb): string {
  return `p:${verb}`;
}

export function parseSelfId(id: string): SelfVerb | null {
  return SELF_VERBS.find((verb) => id === selfButtonId(verb)) ?? null;
}

const head = [z.literal('c'), streamIdSchema] as const;
const valueSchema = z.union([
  z
    .string()
    .regex(/^-?\d\d?$/)
    .transform(Number),
  z.enum(['written', 'skipped', 'typed', 'done']),
]);

const clickSchema: z.ZodType<ClassClick> = z.union([
  z
    .tuple([...head, z.literal('readmit'), z.string().max(40)])
    .transform(([, classroom, kind, person]) => ({ classroom, kind, person })),
  z
    .tuple([...head, z.enum(STUDENT_VERBS)])
    .transform(([, classroom, verb]) => ({ classroom, kind: 'student', verb }) as const),
  z
    .tuple([...head, z.enum(DESK_VERBS)])
    .transform(
      ([, classroom, verb]): ClassClick =>
        opensForm(verb) ? { classroom, kind: 'form', verb } : { classroom, kind: 'host', verb },
    ),
  z
    .tuple([...head, z.literal('prefer'), z.enum(['advisor', 'coach', 'delegate', 'hint', 'none'])])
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
