import { z } from 'zod';
import { POLICIES, SEARCH_POLICIES, STYLES } from '../agents/thought.js';
import { HOUR, SECOND } from '../base/time.js';
import { colorCountSchema } from '../game/schemas.js';

export const HELPS = ['advisor', 'coach', 'delegate'] as const;
export const MODES = ['all', ...HELPS, 'none'] as const;
export const PACES = ['live', 'slow'] as const;
export type Help = (typeof HELPS)[number];
export type Mode = (typeof MODES)[number];
export type Pace = (typeof PACES)[number];

/** The rules in force. They are stored with the table, so a deploy in mid-game changes nothing. */
export const optionsSchema = z.object({
  colors: colorCountSchema,
  mode: z.enum(MODES),
  pace: z.enum(PACES),
  offerMs: z.number(),
  answerMs: z.number(),
  /** One private reminder when a quarter of the clock is left. */
  remind: z.boolean(),
  assistant: z.object({
    policy: z.enum(POLICIES),
    style: z.enum(STYLES),
    /** Never think less under a backlog. */
    fixedBudget: z.boolean(),
  }),
  /** Plays for bots and stand-ins. */
  botPolicy: z.enum(SEARCH_POLICIES),
  /** How long a bot waits before it moves, so that people can follow. */
  botPauseMs: z.number(),
  /** What an absent person's seat does. */
  emptySeat: z.enum(['plays', 'passes']),
  advice: z.enum(['unasked', 'request']),
  confidence: z.enum(['shown', 'hidden']),
  /** How long a delegated move can be stopped. Zero is off. */
  vetoMs: z.number(),
  coachOnce: z.boolean(),
  mustOffer: z.boolean(),
  aliases: z.boolean(),
  talk: z.boolean(),
});
export type TableOptions = z.infer<typeof optionsSchema>;

export function offersHelp(mode: Mode, help: Help): boolean {
  return mode === 'all' || mode === help;
}

/** A veto window as long as the clock would hold a turn open for longer than any person can, and so give it away. */
export function longestVetoMs({ offerMs, answerMs }: Pick<TableOptions, 'offerMs' | 'answerMs'>): number {
  return Math.floor(Math.min(offerMs, answerMs) / 2 / SECOND) * SECOND;
}

const CLOCKS: Readonly<Record<Pace, Pick<TableOptions, 'offerMs' | 'answerMs' | 'remind'>>> = {
  live: { offerMs: 90 * SECOND, answerMs: 45 * SECOND, remind: false },
  slow: { offerMs: 12 * HOUR, answerMs: 12 * HOUR, remind: true },
};

/** A casual table's options, with whatever its host chose laid over them. */
export function tableOptions(chosen: Partial<TableOptions> = {}): TableOptions {
  const mode = chosen.mode ?? 'all';
  const pace = chosen.pace ?? 'live';
  const given = Object.entries(chosen).filter(([, value]) => value !== undefined);
  return {
    colors: 3,
    mode,
    pace,
    ...CLOCKS[pace],
    assistant: { policy: 'planner', style: 'balanced', fixedBudget: false },
    botPolicy: 'planner',
    botPauseMs: 0.8 * SECOND,
    emptySeat: 'plays',
    advice: mode === 'advisor' ? 'unasked' : 'request',
    confidence: 'shown',
    vetoMs: 0,
    coachOnce: false,
    mustOffer: false,
    aliases: false,
    talk: true,
    ...Object.fromEntries(given),
  };
}
