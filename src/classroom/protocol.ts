import { z } from 'zod';
import { CLASS_MODES, type Mode, type TableOptions, tableOptions } from '../table/options.js';
import { SETTING_SCHEMAS } from '../table/settings.js';
import { exclusionsSchema, primaryOutcomeSchema } from './analysis-plan.js';
import { armsSchema } from './arms-schema.js';
import { prolificSchema } from './prolific/terms.js';
import { questionSchema, quizQuestionSchema } from './questions.js';

export const PRESET_NAMES = ['lesson', 'workshop', 'study'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export const DEALS = ['shared', 'random'] as const;

export const GRADE_KINDS = ['participation', 'gain', 'decisions'] as const;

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

const { colors, offerSeconds, answerSeconds, ...otherSettings } = SETTING_SCHEMAS;

const modes = z.array(z.enum(CLASS_MODES)).min(1).max(MOST_GAMES);

/** All that a host can decide about a class, in the order that a protocol file gives it. */
export const protocolSchema = z.strictObject({
  preset: z.enum(PRESET_NAMES),
  title: z.string().trim().min(1).max(80),
  /** One game for each. */
  modes,
  /** `balanced` gives tables different orders of the modes. `fixed` keeps the order above. */
  order: z.enum(['balanced', 'fixed']),
  colors,
  offerSeconds,
  answerSeconds,
  /** The longest that a table waits for one person's ratings. */
  ratingSeconds: z.int().min(0).max(3600),
  /** The class finishes this long after its start. */
  minutes: z.int().min(1).max(1440).nullable(),
  ...otherSettings,
  /** Without bots, every table is three people, and an empty seat passes and declines. */
  bots: z.boolean(),
  /** New tables for each game, in place of fixed trios. */
  regroup: z.boolean(),
  /** `shared` gives every table of a round the same deal. `random` draws one for each table. */
  deals: z.enum(DEALS),
  arms: armsSchema(modes),
  primaryOutcome: primaryOutcomeSchema.nullable(),
  exclusions: exclusionsSchema,
  consent: z.string().trim().min(1).max(2800).nullable(),
  quiz: questionList(quizQuestionSchema),
  /** Tries at each quiz question, which must be answered rightly. Left out, a wrong answer bars nobody. */
  quizTries: z.int().min(1).max(9).optional(),
  /** The lists whose questions each person gets in an order of their own. */
  shuffle: z
    .array(z.enum(['quiz', 'survey', 'ratings', 'closing']))
    .max(4)
    .optional(),
  survey: questionList(questionSchema),
  ratings: questionList(questionSchema),
  /** Asked after the preferred mode. */
  closing: questionList(questionSchema),
  grade: z.enum(GRADE_KINDS),
  pay: paySchema.nullable(),
  /** Present in a study that recruits from Prolific. */
  prolific: prolificSchema.optional(),
  /** The class is deleted this long after it ends. */
  keepDays: z.int().min(1).max(3650).nullable(),
});
export type Protocol = z.infer<typeof protocolSchema>;

export function classTableOptions(protocol: Protocol, mode: Mode): TableOptions {
  const emptySeat = protocol.bots ? 'plays' : 'passes';
  // Bots and stand-ins play as people do, so that walking away does not buy the best assistant.
  return tableOptions({ mode, remind: true, botPolicy: 'human-like', emptySeat }, protocol);
}
