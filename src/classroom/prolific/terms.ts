/** The protocol's `prolific` key, which turns a class into a study that recruits from Prolific. */
import { z } from 'zod';

/** Each has its own completion code and pay. */
export const CODED_EXITS = ['finished', 'noConsent', 'failedQuiz', 'unmatched', 'partnerLeft'] as const;
export interface ExitTerms {
  readonly code: string;
  /** An approved submission is paid the study's reward, which is `pay.baseCents`. Any other is returned. */
  readonly approve: boolean;
  /** Paid as a bonus. */
  readonly cents: number;
}

function exitSchema(approve: boolean): z.ZodType<ExitTerms> {
  return z.strictObject({
    code: z.string().regex(/^[\w-]{4,40}$/, 'must be 4 to 40 letters, digits, hyphens and underscores'),
    approve: z.boolean().default(approve),
    cents: z.int().min(0).max(100_000).default(0),
  });
}

export const prolificSchema = z.strictObject({
  /** The study ends when this many trios have played every game. */
  trios: z.int().min(1).max(600),
  /** The longest that one person waits for a trio. */
  waitMinutes: z.int().min(1).max(120).default(10),
  waitCentsPerMinute: z.int().min(0).max(1000).default(0),
  /** How long someone has to show that they are still there. */
  checkSeconds: z.int().min(15).max(600).default(60),
  exits: z
    .strictObject({
      finished: exitSchema(true),
      noConsent: exitSchema(false),
      failedQuiz: exitSchema(false),
      unmatched: exitSchema(false),
      partnerLeft: exitSchema(true),
    })
    .refine(
      (exits) => new Set(Object.values(exits).map(({ code }) => code)).size === CODED_EXITS.length,
      'two exits have the same code',
    ),
});
export type ProlificTerms = z.infer<typeof prolificSchema>;

interface Rest {
  readonly prolific?: ProlificTerms | undefined;
  readonly pay: object | null;
  readonly consent: string | null;
  readonly bots: boolean;
  readonly regroup: boolean;
}

/** What the rest of a protocol lacks for a Prolific study, if anything. */
export function prolificProblem({ prolific, pay, consent, bots, regroup }: Rest): string | null {
  if (prolific === undefined) return null;
  if (pay === null) return 'prolific needs pay, whose baseCents is the study’s reward on Prolific.';
  if (consent === null) return 'prolific needs consent. Add its text, or use the study preset.';
  if (bots || regroup) return `prolific seats fixed trios of people, so ${bots ? 'bots' : 'regroup'} must be false.`;
  return null;
}
