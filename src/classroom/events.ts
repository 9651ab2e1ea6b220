import { z } from 'zod';
import { event } from '../base/journal.js';
import { venueSchema } from '../base/place.js';
import { dealSchema } from '../game/schemas.js';
import type { ClassOrder } from '../table/commands.js';
import { CLASS_MODES, HELPS } from '../table/options.js';
import { armsDrawSchema } from './arms-draw.js';
import { HOMEWORK_EVENTS } from './homework-state.js';
import { STAY_EVENTS } from './prolific/stay.js';
import { protocolSchema } from './protocol.js';

export const STAGES = ['quiz', 'survey', 'rating', 'closing'] as const;
export type Stage = (typeof STAGES)[number];
const PREFERENCES = [...HELPS, 'none'] as const;

const person = z.string();

const orderSchema: z.ZodType<ClassOrder> = z.union([
  z.object({ kind: z.literal('pause') }),
  z.object({ kind: z.literal('resume') }),
  z.object({ kind: z.literal('extend'), ms: z.number() }),
  z.object({ kind: z.literal('close'), why: z.enum(['cancelled', 'cut_short']) }),
  z.object({ kind: z.literal('away'), person, why: z.enum(['left', 'removed']) }),
  z.object({ kind: z.literal('back'), person }),
]);

const resultSchema = z.object({
  person,
  gain: z.number(),
  /** Decisions that the seat faced, and those that the person or their Delegate made. */
  faced: z.int(),
  made: z.int(),
  /** A stand-in held the seat at the end because of missed moves. */
  missed: z.boolean(),
  /** The game ran to its last turn. The first release did not record this. */
  finished: z.boolean().optional(),
});
export type Result = z.infer<typeof resultSchema>;

const markSchema = z.enum(['best', 'good', 'slip', 'mistake', 'blunder', 'missed']);
/** The review's grade for one move, or `missed` for one that the student did not make. */
export type Mark = z.infer<typeof markSchema>;
const marksSchema = z.object({ person, offers: z.array(markSchema), answers: z.array(markSchema) });
export type Marks = z.infer<typeof marksSchema>;

const answerSchema = z.object({
  stage: z.enum(STAGES),
  /** The game that a rating is about. */
  table: z.string().nullable(),
  question: z.string(),
  /** A number, a choice's index, or one of the ticks that come before `done`. Free text is `written`, and is kept apart so that it can be erased. */
  value: z.union([z.number(), z.enum(['written', 'skipped', 'done'])]),
});
export type Answer = z.infer<typeof answerSchema>;

export const classEventSchema = z.discriminatedUnion('type', [
  event('opened', { id: z.string(), venue: venueSchema, host: person, protocol: protocolSchema }),
  event('configured', { protocol: protocolSchema }),
  event('host_added', { person }),
  event('desk_opened', { person }),
  /** `lot`, from 0 to 1, picks the game that is paid where pay is by one random game. */
  event('joined', { person, lot: z.number() }),
  event('consented', { person }),
  event('read_rules', { person }),
  event('answered', { person, answer: answerSchema }),
  event('preferred', { person, preference: z.enum(PREFERENCES) }),
  event('status_set', {
    person,
    status: z.enum(['present', 'left', 'missed', 'removed', 'released', 'declined', 'failed']),
  }),
  /** `text` is the protocol as it was frozen, and `hash` is of that text. A later release may read more keys into `protocol`. */
  event('started', {
    protocol: protocolSchema,
    text: z.string(),
    hash: z.string(),
    orders: z.array(z.array(z.enum(CLASS_MODES))),
    /** One for each round, or none where each table draws its own. */
    deals: z.array(dealSchema),
    armsDraw: armsDrawSchema.nullable(),
  }),
  event('table_formed', {
    table: z.string(),
    number: z.int(),
    groupId: z.string(),
    order: z.int(),
    position: z.int(),
    people: z.array(person),
  }),
  event('seat_offered', { person, table: z.string() }),
  event('seat_settled', { person, taken: z.boolean() }),
  event('table_ended', { table: z.string(), results: z.array(resultSchema) }),
  event('table_marked', { table: z.string(), marks: z.array(marksSchema) }),
  /** For one table, or with null for all. */
  event('ordered', { table: z.string().nullable(), order: orderSchema }),
  /** With `lostMs`, the finish was put back because the bot had been out of reach for that long. */
  event('finish_set', { finishAt: z.number(), lostMs: z.number().optional() }),
  /** The host's words are kept apart under this key. */
  event('broadcast', { note: z.string() }),
  event('called', {}),
  event('roster_set', { note: z.string() }),
  event('listed', { person, row: z.int().nullable(), claimed: z.boolean(), doubtful: z.boolean().nullable() }),
  event('keep_set', { days: z.int().nullable() }),
  /** The stream is a course, and no class: see course.ts. */
  event('course_opened', {}),
  event('class_added', { classId: z.string() }),
  /** The class now belongs to this course, whose class list replaces its own. */
  event('course_set', { course: z.string() }),
  ...HOMEWORK_EVENTS,
  ...STAY_EVENTS,
  event('wrapped', {}),
  event('ended', { why: z.enum(['finished', 'cancelled']) }),
]);
export type ClassEvent = z.infer<typeof classEventSchema>;
