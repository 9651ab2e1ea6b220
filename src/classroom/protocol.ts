import { z } from 'zod';
import { POLICIES, STYLES } from '../agents/thought.js';
import { SECOND } from '../base/time.js';
import { colorCountSchema } from '../game/schemas.js';
import { MODES, type Mode, type TableOptions, tableOptions } from '../table/options.js';
import { questionSchema, quizQuestionSchema } from './questions.js';

export const PRESET_NAMES = ['lesson', 'workshop', 'study'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export const MOST_GAMES = 6;

function questionList<T extends { id: string }>(item: z.ZodType<T>): z.ZodType<T[]> {
  const distinct = (list: T[]): boolean => new Set(list.map((each) => each.id)).size === list.length;
  return z.array(item).max(20).refine(distinct, 'two questions have the same id');
}

const paySchema = z.strictObject({
  baseCents: z.int().min(0).max(100_000),
  /** The bonus is the mean of a person's gains, or their gain in one game drawn at random. */
  bonus: z.enum(['mean', 'random']),
  /** Cents paid for each cent gained. */
  rate: z.number().min(0).max(100),
  /** The text question that asks for the id to pay. */
  idQuestion: z.string().nullable().default(null),
});
export type Pay = z.infer<typeof paySchema>;

/** All that a host can decide about a class. */
export const protocolSchema = z.strictObject({
  preset: z.enum(PRESET_NAMES),
  title: z.string().trim().min(1).max(80),
  /** One game for each. */
  modes: z.array(z.enum(MODES)).min(1).max(MOST_GAMES),
  /** `balanced` gives tables different orders of the modes. `fixed` keeps the order above. */
  order: z.enum(['balanced', 'fixed']),
  colors: colorCountSchema,
  offerSeconds: z.int().min(10).max(3600),
  answerSeconds: z.int().min(10).max(3600),
  /** The longest that a table waits for one person's ratings. */
  ratingSeconds: z.int().min(0).max(3600),
  /** The class finishes this long after its start. */
  minutes: z.int().min(1).max(1440).nullable(),
  /** `default` is `hybrid` where a model is set up and `planner` elsewhere. It is settled at the start. */
  assistant: z.enum(['default', ...POLICIES]),
  style: z.enum(STYLES),
  fixedBudget: z.boolean(),
  /** `by_mode` is unasked at an Advisor table and on request at the others. */
  advice: z.enum(['by_mode', 'unasked', 'request']),
  confidence: z.enum(['shown', 'hidden']),
  vetoSeconds: z.int().min(0).max(300),
  coachOnce: z.boolean(),
  mustOffer: z.boolean(),
  aliases: z.boolean(),
  talk: z.boolean(),
  /** Without bots, every table is three people, and an empty seat passes and declines. */
  bots: z.boolean(),
  /** New tables for each game, in place of fixed trios. */
  regroup: z.boolean(),
  consent: z.string().trim().min(1).max(2800).nullable(),
  quiz: questionList(quizQuestionSchema),
  survey: questionList(questionSchema),
  ratings: questionList(questionSchema),
  /** Asked after the preferred mode. */
  closing: questionList(questionSchema),
  grade: z.enum(['participation', 'gain']),
  pay: paySchema.nullable(),
  /** The class is deleted this long after it ends. */
  keepDays: z.int().min(1).max(3650).nullable(),
});
export type Protocol = z.infer<typeof protocolSchema>;

export function classTableOptions(protocol: Protocol, mode: Mode): TableOptions {
  const { colors, style, fixedBudget, confidence, coachOnce, mustOffer, aliases, talk } = protocol;
  return tableOptions({
    mode,
    colors,
    confidence,
    coachOnce,
    mustOffer,
    aliases,
    talk,
    offerMs: protocol.offerSeconds * SECOND,
    answerMs: protocol.answerSeconds * SECOND,
    vetoMs: protocol.vetoSeconds * SECOND,
    remind: true,
    advice: protocol.advice === 'by_mode' ? undefined : protocol.advice,
    assistant: { policy: protocol.assistant === 'default' ? 'planner' : protocol.assistant, style, fixedBudget },
    // Walking away must not buy the best assistant.
    botPolicy: 'human-like',
    emptySeat: protocol.bots ? 'plays' : 'passes',
  });
}
