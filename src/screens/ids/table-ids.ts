/** A button names its table, turn and meaning, never a seat or a version. Old ids must keep working. */
import { z } from 'zod';
import type { Move } from '../../game/offer.js';
import type { Storied } from '../../game/scenario.js';
import { parseMove } from '../typed-move.js';

const TABLE_VERBS = ['join', 'fill', 'leave', 'back', 'show', 'rules', 'more', 'rematch', 'review', 'off'] as const;
const TURN_VERBS = ['pair', 'give', 'get', 'type', 'advise', 'hint', 'why', 'turn', 'game', 'veto'] as const;
/** `force` follows a warning. `follow` and `better` send the Advisor's and the Coach's move; `edit` drafts it. */
const MOVE_VERBS = ['send', 'force', 'follow', 'better', 'edit', 'coach'] as const;

export type TableVerb = (typeof TABLE_VERBS)[number];
export type TurnVerb = (typeof TURN_VERBS)[number];
export type MoveVerb = (typeof MOVE_VERBS)[number];

export type TableClick = { readonly table: string } & (
  | { readonly verb: TableVerb }
  | { readonly verb: TurnVerb; readonly turn: number }
  | { readonly verb: MoveVerb; readonly turn: number; readonly move: Move }
);

export function tableButtonId(table: string, verb: TableVerb): string {
  return `t:${table}:${verb}`;
}

export function turnButtonId(table: string, turn: number, verb: TurnVerb): string {
  return `t:${table}:${verb}:${turn}`;
}

/** A form opens before its table is read, so the button says whether an example in colours would mislead. */
const IN_STORY = ':story';

export function withStory(id: string, { scenario }: Storied): string {
  return scenario ? id + IN_STORY : id;
}

export function withoutStory(id: string): string {
  return isStoryForm(id) ? id.slice(0, -IN_STORY.length) : id;
}

export function offerFormId(table: string, turn: number, story: Storied): string {
  return withStory(turnButtonId(table, turn, 'type'), story);
}

export function isStoryForm(id: string): boolean {
  return id.endsWith(IN_STORY);
}

export function moveCode(move: Move): string {
  if ('accept' in move) return move.accept ? 'accept' : 'decline';
  if (move.offer === null) return 'pass';
  const { give, get } = move.offer;
  return `${give.count}${give.color}-for-${get.count}${get.color}`;
}

export function moveButtonId(table: string, turn: number, verb: MoveVerb, move: Move): string {
  return `t:${table}:${verb}:${turn}:${moveCode(move)}`;
}

export const streamIdSchema = z.string().regex(/^[a-z0-9-]{1,40}$/);
const turnSchema = z
  .string()
  .regex(/^\d{1,3}$/)
  .transform(Number);
const idSchema = z.union([
  z.tuple([z.literal('t'), streamIdSchema, z.enum(TABLE_VERBS)]),
  z.tuple([z.literal('t'), streamIdSchema, z.enum(TURN_VERBS), turnSchema]),
  z.tuple([z.literal('t'), streamIdSchema, z.enum(MOVE_VERBS), turnSchema, z.string()]),
]);

export function parseTableId(id: string): TableClick | null {
  const { data: parts } = idSchema.safeParse(withoutStory(id).split(':', 6));
  if (parts === undefined) return null;
  if (parts.length === 3) return { table: parts[1], verb: parts[2] };
  if (parts.length === 4) return { table: parts[1], verb: parts[2], turn: parts[3] };
  const parsed = parseMove(parts[4].replaceAll('-', ' '));
  return 'move' in parsed ? { table: parts[1], verb: parts[2], turn: parts[3], move: parsed.move } : null;
}
