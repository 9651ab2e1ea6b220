import { z } from 'zod';
import { POLICIES, SEARCH_POLICIES, STYLES } from '../agents/thought.js';
import { HOUR, SECOND } from '../base/time.js';
import { DEFAULT_SETTINGS, SETTING_SCHEMAS, type Settings, settingsIn } from './settings.js';

export const HELPS = ['advisor', 'coach', 'delegate', 'hint'] as const;
export const MODES = ['all', ...HELPS, 'none'] as const;
/** In a `chosen` game, which only a class can play, each seat has the mode that its player picked. */
export const CLASS_MODES = [...MODES, 'chosen'] as const;
export const PACES = ['live', 'slow'] as const;
export type Help = (typeof HELPS)[number];
export type Mode = (typeof CLASS_MODES)[number];
export type Pace = (typeof PACES)[number];

/** Settings that a table stores under another name, in milliseconds, or once it has been settled what they mean. */
type Converted = 'offerSeconds' | 'answerSeconds' | 'vetoSeconds' | 'assistant' | 'style' | 'fixedBudget' | 'advice';

/** The settings that a table stores just as they are declared, which any new one is. */
export function unconverted<T extends Record<Converted, unknown>>(all: T): Omit<T, Converted> {
  const { offerSeconds, answerSeconds, vetoSeconds, assistant, style, fixedBudget, advice, ...rest } = all;
  return rest;
}

/** How a table is run. They are stored with it, so a deploy in mid-game changes nothing. */
export const optionsSchema = z.object({
  ...unconverted(SETTING_SCHEMAS),
  mode: z.enum(CLASS_MODES),
  pace: z.enum(PACES),
  offerMs: z.number(),
  answerMs: z.number(),
  /** How long a delegated move can be stopped. Zero is off. */
  vetoMs: z.number(),
  /** One private reminder when a quarter of the clock is left. */
  remind: z.boolean(),
  assistant: z.object({
    policy: z.enum(POLICIES),
    style: z.enum(STYLES),
    /** Never think less under a backlog. */
    fixedBudget: z.boolean(),
  }),
  advice: z.enum(['unasked', 'request']),
  /** Plays for bots and stand-ins. */
  botPolicy: z.enum(SEARCH_POLICIES),
  /** How long a bot waits before it moves, so that people can follow. */
  botPauseMs: z.number(),
  /** What an absent person's seat does. */
  emptySeat: z.enum(['plays', 'passes']),
});
export type TableOptions = z.infer<typeof optionsSchema>;

/** The options that follow from one player's pick in a `chosen` game. */
export const ownModeSchema = optionsSchema.pick({ mode: true, advice: true });
export type OwnMode = z.infer<typeof ownModeSchema>;

/** `all` is the three helps of the paper, which have buttons on the card. */
export function offersHelp(mode: Mode, help: Help): boolean {
  return mode === help || (mode === 'all' && help !== 'hint');
}

/** A hint can also be asked for beside those three, where help is explained. */
export function allowsHints({ mode, explain }: TableOptions): boolean {
  return mode === 'hint' || (mode === 'all' && explain);
}

/** Only the planner has reasons to give. */
export function givesReasons({ explain, assistant: { policy } }: TableOptions): boolean {
  return explain && (policy === 'planner' || policy === 'hybrid');
}

/** A veto window as long as the clock would hold a turn open for longer than any person can, and so give it away. */
export function longestVetoMs({ offerMs, answerMs }: Pick<TableOptions, 'offerMs' | 'answerMs'>): number {
  return Math.floor(Math.min(offerMs, answerMs) / 2 / SECOND) * SECOND;
}

const SLOW_CLOCKS = { offerMs: 12 * HOUR, answerMs: 12 * HOUR, remind: true } as const;

/** The options of a table with these settings, and with whatever else is `chosen` laid over them. */
export function tableOptions(chosen: Partial<TableOptions> = {}, settings: Settings = DEFAULT_SETTINGS): TableOptions {
  const { mode = 'all', pace = 'live' } = chosen;
  const { assistant, style, fixedBudget, advice } = settings;
  const given = Object.entries(chosen).filter(([, value]) => value !== undefined);
  return {
    ...unconverted(settingsIn(settings)),
    mode,
    pace,
    offerMs: settings.offerSeconds * SECOND,
    answerMs: settings.answerSeconds * SECOND,
    vetoMs: settings.vetoSeconds * SECOND,
    remind: false,
    ...(pace === 'slow' && SLOW_CLOCKS),
    assistant: { policy: assistant === 'default' ? 'planner' : assistant, style, fixedBudget },
    advice: advice !== 'by_mode' ? advice : mode === 'advisor' ? 'unasked' : 'request',
    botPolicy: 'planner',
    botPauseMs: 0.8 * SECOND,
    emptySeat: 'plays',
    ...Object.fromEntries(given),
  };
}

/** The settings that a table was played under. */
export function settingsOf({ offerMs, answerMs, vetoMs, assistant, ...rest }: TableOptions): Settings {
  const { policy, style, fixedBudget } = assistant;
  const clocks = { offerSeconds: offerMs / SECOND, answerSeconds: answerMs / SECOND, vetoSeconds: vetoMs / SECOND };
  return settingsIn({ ...rest, ...clocks, assistant: policy, style, fixedBudget });
}

export function needsModel({ assistant }: Pick<Settings, 'assistant'>): boolean {
  return assistant === 'llm' || assistant === 'llm-refined' || assistant === 'hybrid';
}

/** Settles what the `default` assistant is on this bot. */
export function withAssistant<T extends Pick<Settings, 'assistant'>>(settings: T, hasModel: boolean): T {
  return settings.assistant === 'default' ? { ...settings, assistant: hasModel ? 'hybrid' : 'planner' } : settings;
}
