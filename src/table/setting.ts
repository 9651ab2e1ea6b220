/** How a table option is declared. The options themselves are in `settings.ts`. */
import { z } from 'zod';
import type { Scenario } from '../game/scenario.js';
import { chosenScenarioSchema, SCENARIO_CHOICES } from './scenarios.js';

/** What a person can type for an option in a slash command. */
export type Typed =
  | { readonly kind: 'choice'; readonly choices: readonly string[] }
  | { readonly kind: 'integer'; readonly min: number; readonly max: number };

interface Domain<T> {
  readonly schema: z.ZodType<T>;
  readonly typed: Typed;
  readonly columnType: 'text' | 'integer' | 'number' | 'boolean';
  /** Turns a typed word into a value, which `schema` then checks. */
  fromText(text: string): unknown;
  /** For a value that a cell of games.csv cannot hold as it is. */
  toCell?(value: T): string | null;
}

export interface Setting<T> {
  readonly values: Domain<T>;
  /** For a casual table, and for a preset that does not say otherwise. */
  readonly default: T;
  /** For tables and classes that were stored before the option existed. Left out, they get the default. */
  readonly whenAbsent?: T;
  /** Left out, only a protocol file can set it. With `classOnly`, `/chips play` cannot. */
  readonly slash?: { readonly name: string; readonly description: string; readonly classOnly?: boolean };
  /** In games.csv, and its line in the codebook. */
  readonly column: { readonly name: string; readonly meaning: string };
}

export function setting<T>(declaration: Setting<NoInfer<T>> & { readonly values: Domain<T> }): Setting<T> {
  return declaration;
}

/** `automatic` is one more value, which leaves the choice to us. Nobody types it, as it is what saying nothing means. */
export function oneOf<const T extends string>(choices: readonly T[], ...automatic: readonly T[]): Domain<T> {
  const schema = z.enum([...automatic, ...choices]) as z.ZodType<T>;
  return { schema, typed: { kind: 'choice', choices }, columnType: 'text', fromText: String };
}

export function seconds(min: number, max: number): Domain<number> {
  return {
    schema: z.int().min(min).max(max),
    typed: { kind: 'integer', min, max },
    columnType: 'number',
    fromText: Number,
  };
}

/** A few whole numbers in a row. */
export function counts<const T extends number>(values: readonly T[]): Domain<T> {
  const typed = { kind: 'integer', min: Math.min(...values), max: Math.max(...values) } as const;
  return { schema: z.literal(values), typed, columnType: 'integer', fromText: Number };
}

export const SCENARIO: Domain<Scenario | null> = {
  schema: chosenScenarioSchema,
  typed: { kind: 'choice', choices: SCENARIO_CHOICES },
  columnType: 'text',
  fromText: String,
  toCell: (scenario) => scenario?.title ?? null,
};

export const ON_OR_OFF: Domain<boolean> = {
  schema: z.boolean(),
  typed: { kind: 'choice', choices: ['on', 'off'] },
  columnType: 'boolean',
  fromText: (text) => text === 'on',
};
