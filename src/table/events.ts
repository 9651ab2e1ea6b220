import { z } from 'zod';
import { cluedReadSchema, thoughtSchema } from '../agents/thought.js';
import { event } from '../base/journal.js';
import { venueSchema } from '../base/place.js';
import { rulesSchema } from '../game/rule-set.js';
import { bySeatSchema, colorSchema, moveSchema, seatSchema, turnSchema } from '../game/schemas.js';
import { optionsSchema, ownModeSchema } from './options.js';

const ACTORS = ['player', 'delegate', 'timeout', 'stand_in', 'bot', 'forced'] as const;
export type Actor = (typeof ACTORS)[number];

export const SCOPES = ['turn', 'game', 'off'] as const;
export type Scope = (typeof SCOPES)[number];

/** A table's place in its class. `position` and `number` count from 1. */
const classLinkSchema = z.object({
  classId: z.string(),
  groupId: z.string(),
  position: z.int(),
  games: z.int(),
  number: z.int(),
  /** The game is homework: one person and two bots, with no clock. */
  homework: z.literal(true).optional(),
  /** The name of a study's arm. No player may see it. */
  arm: z.string().optional(),
});
export type ClassLink = z.infer<typeof classLinkSchema>;

const TABLE_KINDS = ['casual', 'class', 'daily'] as const;

/** What a table is for, with whatever goes with that kind. */
export type TableKind =
  | { readonly kind: 'casual' | 'daily'; readonly classLink: null }
  | { readonly kind: 'class'; readonly classLink: ClassLink };

export const CASUAL = { kind: 'casual', classLink: null } as const satisfies TableKind;

const draftSchema = z.object({
  give: colorSchema,
  get: colorSchema,
  giveCount: z.int().nullable(),
  getCount: z.int().nullable(),
});
/** An offer that is being built. */
export type Draft = z.infer<typeof draftSchema>;

const awaySchema = z.enum(['left', 'missed', 'removed']);
export type Away = z.infer<typeof awaySchema>;

const closingSchema = z.enum(['cancelled', 'expired', 'cut_short', 'no_channel']);
export type Closing = z.infer<typeof closingSchema>;

const routeSchema = z.enum(['dm', 'reply', 'beacon', 'none', 'quiet']);
/** How a card reached its player. `none`: every way failed, and the clock was started so that the game can end. */
export type Route = z.infer<typeof routeSchema>;

/** Who is thinking: the bot in a seat, the assistant, or the Coach about the draft with this index. */
const requestSchema = z.union([z.enum(['bot', 'assistant']), z.int()]);
export type RequestId = z.infer<typeof requestSchema>;

const decision = { turn: z.int(), seat: seatSchema };

/** People appear by pseudonym only. Turns count from 0. */
export const tableEventSchema = z.discriminatedUnion('type', [
  event('opened', {
    id: z.string(),
    venue: venueSchema,
    rules: rulesSchema,
    options: optionsSchema,
    bots: z.int(),
    kind: z.enum(TABLE_KINDS),
    /** The table's link to its class, under the name that it is stored by. */
    lesson: classLinkSchema.nullable(),
    /** In a `chosen` game, by person. */
    ownModes: z.record(z.string(), ownModeSchema).optional(),
  }),
  /** `newcomer` marks a person's first table, where their cards teach the rules. */
  event('joined', { person: z.string(), newcomer: z.literal(true).optional() }),
  event('withdrew', { person: z.string() }),
  event('dealt', {
    people: bySeatSchema(z.string().nullable()),
    aliases: bySeatSchema(z.string()),
    values: bySeatSchema(z.partialRecord(colorSchema, z.int())),
    /** Each seat's secret seed, for its searches and its delegate's delays. */
    luck: bySeatSchema(z.number()),
  }),
  event('seated', { seat: seatSchema, person: z.string() }),
  event('went_away', { seat: seatSchema, why: awaySchema }),
  event('came_back', { seat: seatSchema }),
  event('unreachable', { seat: seatSchema }),
  event('delivered', { ...decision, route: routeSchema, deadline: z.number() }),
  event('clock_set', { ...decision, deadline: z.number(), why: z.enum(['downtime', 'host', 'took_back']) }),
  event('reminded', decision),
  event('drafted', { ...decision, draft: draftSchema }),
  event('advice_asked', decision),
  event('hint_asked', decision),
  event('hinted', { ...decision, reads: z.array(cluedReadSchema) }),
  event('why_asked', decision),
  event('coach_asked', { ...decision, draft: moveSchema }),
  event('delegated', { seat: seatSchema, scope: z.enum(SCOPES) }),
  event('veto_opened', { ...decision, deadline: z.number() }),
  event('vetoed', decision),
  event('thought', { ...decision, request: requestSchema, thought: thoughtSchema, words: z.string().nullable() }),
  event('worded', { ...decision, request: requestSchema, words: z.string().nullable() }),
  event('moved', { ...decision, move: moveSchema, actor: z.enum(ACTORS) }),
  event('resolved', { turn: z.int(), partner: seatSchema.nullable() }),
  event('paused', {}),
  event('resumed', {}),
  event('obeyed', { order: z.int() }),
  event('closed', { why: closingSchema }),
  event('counterfactual_shown', decision),
  event('appraised', { ...decision, thought: thoughtSchema }),
  event('replayed', {
    bayesian: bySeatSchema(z.number()),
    planner: bySeatSchema(z.number()),
    plannerTurns: z.array(turnSchema),
  }),
]);
export type TableEvent = z.infer<typeof tableEventSchema>;
