/** The ids of practice's buttons. A puzzle's key is its random id, or for a mistake its table and turn. */
import { z } from 'zod';
import type { Move } from '../../game/offer.js';
import { colorSchema } from '../../game/schemas.js';
import type { Theme } from '../../practice/puzzle.js';
import type { Draft } from '../../table/events.js';
import { THEME_KEYS } from '../practice/themes.js';
import { parseMove } from '../typed-move.js';
import { moveCode, withoutStory } from './table-ids.js';

/** `type` tries a typed offer. `draft` only puts one on the card, from a browser's builder. */
const PUZZLE_VERBS = ['open', 'reveal', 'type', 'draft'] as const;
const SELECT_VERBS = ['pair', 'give', 'get'] as const;
type PuzzleVerb = (typeof PUZZLE_VERBS)[number];
type SelectVerb = (typeof SELECT_VERBS)[number];

export type PracticeClick =
  | { readonly verb: 'next'; readonly theme: Theme | null }
  | { readonly verb: PuzzleVerb; readonly puzzle: string }
  | { readonly verb: SelectVerb; readonly puzzle: string; readonly draft: Draft | null }
  | { readonly verb: 'move'; readonly puzzle: string; readonly move: Move };

export function mistakeKey(table: string, turn: number): string {
  return `${table}.${turn}`;
}

export function parseMistakeKey(key: string): { readonly table: string; readonly turn: number } | null {
  // A turn is written one way only, so that one mistake has one key.
  const [, table, turn] = /^(.+)\.(0|[1-9]\d*)$/.exec(key) ?? [];
  return table === undefined ? null : { table, turn: Number(turn) };
}

export function practiceButtonId(verb: 'next', theme?: Theme): string {
  return `p:${verb}:${theme ?? 'any'}`;
}

export function puzzleButtonId(puzzle: string, verb: PuzzleVerb): string {
  return `p:${verb}:${puzzle}`;
}

export function solveButtonId(puzzle: string, move: Move): string {
  return `p:move:${puzzle}:${moveCode(move)}`;
}

/** A puzzle's draft is stored nowhere but in the ids of its selects. */
export function draftSelectId(puzzle: string, verb: SelectVerb, draft: Draft | null): string {
  const code = draft && [draft.give, draft.get, draft.giveCount ?? 0, draft.getCount ?? 0].join('-');
  return `p:${verb}:${puzzle}:${code ?? 'none'}`;
}

const countSchema = z
  .string()
  .regex(/^\d{1,2}$/)
  .transform((digits) => Number(digits) || null);
const draftSchema = z.tuple([colorSchema, colorSchema, countSchema, countSchema]);

function parseDraft(code: string): Draft | null {
  const { data: parts } = draftSchema.safeParse(code.split('-', 5));
  return parts === undefined ? null : { give: parts[0], get: parts[1], giveCount: parts[2], getCount: parts[3] };
}

/** The draft after a choice in one of its selects. Null for a value that no select offers. */
export function draftAfter(verb: SelectVerb, draft: Draft | null, value: string): Draft | null {
  if (verb === 'pair') return parseDraft(`${value}-0-0`);
  const { data: count } = countSchema.safeParse(value);
  return draft && count ? { ...draft, [verb === 'give' ? 'giveCount' : 'getCount']: count } : null;
}

const keySchema = z.string().regex(/^[a-z0-9.-]{1,44}$/);
const idSchema = z.union([
  z.tuple([z.literal('p'), z.literal('next'), z.enum(['any', ...THEME_KEYS])]),
  z.tuple([z.literal('p'), z.enum(PUZZLE_VERBS), keySchema]),
  z.tuple([z.literal('p'), z.enum(['move', ...SELECT_VERBS]), keySchema, z.string()]),
]);

export function parsePracticeId(id: string): PracticeClick | null {
  const { data: parts } = idSchema.safeParse(withoutStory(id).split(':', 5));
  if (parts === undefined) return null;
  if (parts[1] === 'next') return { verb: 'next', theme: parts[2] === 'any' ? null : parts[2] };
  if (parts.length === 3) return { verb: parts[1], puzzle: parts[2] };
  if (parts[1] !== 'move') return { verb: parts[1], puzzle: parts[2], draft: parseDraft(parts[3]) };
  const parsed = parseMove(parts[3].replaceAll('-', ' '));
  return 'move' in parsed ? { verb: 'move', puzzle: parts[2], move: parsed.move } : null;
}
