/**
 * The options that a host can set for a table. Each entry is an option's only declaration. Its key is the protocol's key
 * and the stored field, and its slash option, default, validation and export column all follow from it.
 */
import type { z } from 'zod';
import { POLICIES, STYLES } from '../agents/thought.js';
import { counts, ON_OR_OFF, oneOf, SCENARIO, type Setting, seconds, setting } from './setting.js';

export const SETTINGS = {
  colors: setting({
    values: counts([2, 3, 4]),
    default: 3,
    slash: { name: 'colors', description: 'How many colours' },
    column: { name: 'colors', meaning: 'How many colours were in play: 2, 3 or 4.' },
  }),
  offerSeconds: setting({
    values: seconds(10, 3600),
    default: 90,
    slash: { name: 'offer_seconds', description: 'Time to make an offer', classOnly: true },
    column: { name: 'offer_seconds', meaning: 'The clock for an offer.' },
  }),
  answerSeconds: setting({
    values: seconds(10, 3600),
    default: 45,
    slash: { name: 'answer_seconds', description: 'Time to answer one', classOnly: true },
    column: { name: 'answer_seconds', meaning: 'The clock for an answer.' },
  }),
  /** `default` is `hybrid` where a model is set up and `planner` elsewhere. A class settles it at its start. */
  assistant: setting({
    values: oneOf(POLICIES, 'default'),
    default: 'default',
    slash: { name: 'assistant', description: 'The agent behind the help' },
    column: { name: 'assistant', meaning: 'The policy behind Advisor, Coach and Delegate.' },
  }),
  style: setting({
    values: oneOf(STYLES),
    default: 'balanced',
    slash: { name: 'style', description: 'Whose gain the assistant weighs' },
    column: { name: 'assistant_style', meaning: 'competitive, balanced or cooperative.' },
  }),
  fixedBudget: setting({
    values: ON_OR_OFF,
    default: false,
    column: { name: 'fixed_budget', meaning: 'The assistant never searched less under load.' },
  }),
  /** `by_mode` is unasked at an Advisor table and on request at the others. */
  advice: setting({
    values: oneOf(['unasked', 'request'], 'by_mode'),
    default: 'by_mode',
    slash: { name: 'advice', description: 'When the Advisor speaks' },
    column: { name: 'advice', meaning: 'When the Advisor speaks: unasked, or on request.' },
  }),
  confidence: setting({
    values: oneOf(['shown', 'hidden']),
    default: 'shown',
    slash: { name: 'confidence', description: 'Show the chance that an offer is accepted' },
    column: { name: 'confidence', meaning: 'Whether advice gave its odds: shown or hidden.' },
  }),
  /** Off, the cards and the assistant's words are fixed, so that a study's treatment stays the same between releases. */
  explain: setting({
    values: ON_OR_OFF,
    default: true,
    whenAbsent: false,
    slash: { name: 'explain', description: 'Give reads and reasons with the help, on shorter cards' },
    column: { name: 'explain', meaning: 'Help came with reads and reasons, on shorter cards.' },
  }),
  vetoSeconds: setting({
    values: seconds(0, 300),
    default: 0,
    slash: { name: 'veto', description: 'Seconds in which a delegated move can be stopped (0 is off)' },
    column: { name: 'veto_seconds', meaning: 'How long a delegated move could be stopped. 0 is no veto.' },
  }),
  scenario: setting({
    values: SCENARIO,
    default: null,
    slash: { name: 'scenario', description: 'A story, in which the chips are things to trade' },
    column: {
      name: 'scenario',
      meaning: 'The title of the game’s story, if it had one. Every column still names colours.',
    },
  }),
  counterfactual: setting({
    values: ON_OR_OFF,
    default: false,
    column: {
      name: 'counterfactual',
      meaning: 'After each move, players were told what the assistant would have done.',
    },
  }),
  coachOnce: setting({
    values: ON_OR_OFF,
    default: false,
    column: { name: 'coach_once', meaning: 'The Coach commented on only one draft a decision.' },
  }),
  mustOffer: setting({
    values: ON_OR_OFF,
    default: false,
    column: { name: 'must_offer', meaning: 'Passing by choice was forbidden.' },
  }),
  aliases: setting({
    values: ON_OR_OFF,
    default: false,
    column: { name: 'aliases', meaning: 'Players saw aliases in place of names.' },
  }),
  talk: setting({
    values: ON_OR_OFF,
    default: true,
    column: { name: 'talk', meaning: 'Players were allowed to talk.' },
  }),
} as const;

export type SettingKey = keyof typeof SETTINGS;
/** A value for every option, as a host gives it. */
export type Settings = { [K in SettingKey]: (typeof SETTINGS)[K]['default'] };

export const SETTING_KEYS = Object.keys(SETTINGS) as readonly SettingKey[];

export function mapSettings<T>(make: (declared: Setting<unknown>, key: SettingKey) => T): Record<SettingKey, T> {
  return Object.fromEntries(SETTING_KEYS.map((key) => [key, make(SETTINGS[key], key)])) as Record<SettingKey, T>;
}

export const SETTING_SCHEMAS = mapSettings(({ values }) => values.schema) as {
  [K in SettingKey]: z.ZodType<Settings[K]>;
};
export const DEFAULT_SETTINGS = mapSettings((declared) => declared.default) as Settings;
export const SETTINGS_WHEN_ABSENT = mapSettings((declared) => declared.whenAbsent ?? declared.default) as Settings;

/** Leaves out whatever else the source holds, such as the rest of a protocol. */
export function settingsIn(source: Settings): Settings {
  return mapSettings((_, key) => source[key]) as Settings;
}
