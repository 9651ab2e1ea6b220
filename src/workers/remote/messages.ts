/** What a bot and its workers say to each other. Inputs and outputs hold private values, so none of it is ever logged. */
import { deserialize, serialize } from 'node:v8';
import { z } from 'zod';
import { thoughtSchema } from '../../agents/thought.js';
import { bySeatSchema, turnSchema } from '../../game/schemas.js';
import { VERSION } from '../../ops/version.js';
import { puzzleSchema } from '../../practice/puzzle.js';
import type { Urgency } from '../pool.js';
import type { TaskName, TaskOutput } from '../tasks.js';

/** A roster holds real names, so it is read where it arrived. Reads, a grade and a student's page are too quick to be worth sending. */
const SHARED_TASKS = [
  'think',
  'replay',
  'chart',
  'puzzle',
  'daily',
  'progress',
  'debrief',
  'archive',
] as const satisfies readonly TaskName[];
export type SharedTask = (typeof SHARED_TASKS)[number];

export function isShared(name: TaskName): name is SharedTask {
  return SHARED_TASKS.some((each) => each === name);
}

/** Names for graphile-worker. Another version may think differently, so it never sees these jobs. */
export const JOBS = {
  urgent: `urgent-${VERSION}`,
  patient: `patient-${VERSION}`,
  answer: `answer-${VERSION}`,
} as const;

/** The smallest priority goes first. */
export const ROUTES: Readonly<Record<Urgency, { readonly job: string; readonly priority: number }>> = {
  now: { job: JOBS.urgent, priority: 0 },
  report: { job: JOBS.patient, priority: 1 },
  later: { job: JOBS.patient, priority: 2 },
};

export const requestSchema = z.object({
  ticket: z.uuid(),
  name: z.enum(SHARED_TASKS),
  urgency: z.enum(['now', 'later', 'report']),
  input: z.string(),
});
export type Request = z.infer<typeof requestSchema>;

/** `output` is null if the task failed. */
export const answerSchema = z.object({ ticket: z.uuid(), output: z.string().nullable() });
export type Answer = z.infer<typeof answerSchema>;

/** The format in which threads pass data. PostgreSQL's JSON would lose bytes and infinities, and refuse a NUL. */
export function pack(value: unknown): string {
  return serialize(value).toString('base64');
}

export function unpack(text: string): unknown {
  return deserialize(Buffer.from(text, 'base64'));
}

// Unpacked bytes are a window on the whole message, so they are copied out of it.
const bytes = z.instanceof(Uint8Array).transform((window) => new Uint8Array(window));
const picture = z.object({ name: z.string(), bytes, alt: z.string() });

const OUTPUTS: { readonly [N in TaskName]: z.ZodType<TaskOutput<N>> } = {
  think: thoughtSchema,
  replay: z.object({ gains: bySeatSchema(z.number()), turns: z.array(turnSchema) }),
  chart: picture,
  puzzle: puzzleSchema,
  progress: picture,
  daily: z.number(),
  debrief: z.object({ html: z.string(), headlines: z.array(picture.extend({ sentence: z.string() })) }),
  archive: bytes,
  reads: z.never(),
  grade: z.never(),
  roster: z.never(),
  studentPage: z.never(),
};

/** Null for anything but a well-formed output of that task. */
export function readOutput<N extends TaskName>(name: N, text: string): TaskOutput<N> | null {
  try {
    return OUTPUTS[name].parse(unpack(text));
  } catch {
    return null;
  }
}
