/** The ids of the daily deal's buttons. Each names its day, and those on a result name its player too. */
import { z } from 'zod';
import { streamIdSchema } from './table-ids.js';

const DAILY_VERBS = ['play', 'result', 'share', 'list', 'unlist'] as const;

export interface DailyClick {
  readonly verb: (typeof DAILY_VERBS)[number];
  readonly day: number;
  readonly person: string | null;
}

export function dailyButtonId(verb: DailyClick['verb'], day: number, person?: string): string {
  return ['d', verb, day, ...(person === undefined ? [] : [person])].join(':');
}

const idSchema = z.tuple([
  z.literal('d'),
  z.enum(DAILY_VERBS),
  z.string().regex(/^\d{1,6}$/),
  streamIdSchema.optional(),
]);

export function parseDailyId(id: string): DailyClick | null {
  const { data: parts } = idSchema.safeParse(id.split(':', 5));
  return parts === undefined ? null : { verb: parts[1], day: Number(parts[2]), person: parts[3] ?? null };
}
