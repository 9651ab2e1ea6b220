/** What is stored of a person's practice. Each record names its person or its game, and is erased with them. */
import { z } from 'zod';
import { type Attempt, attemptSchema } from '../../practice/attempts.js';
import { NEW_RATING, type Rating, ratingSchema } from '../../practice/glicko.js';
import { puzzleSchema } from '../../practice/puzzle.js';
import type { Account, PracticeRecord, Store } from '../../store/store.js';

/** A server's newest puzzles are the ones served, so that choosing one costs the same however many there are. */
const POOL = 200;

/** A server or workspace. */
export type Space = Pick<Account, 'platform' | 'space'>;

export function topicIn(name: string, { platform, space }: Space): string {
  return `${name}:${platform}:${space}`;
}

export function bodyOf<T>(schema: z.ZodType<T>, { body }: PracticeRecord): T {
  return schema.parse(JSON.parse(body));
}

export function recordOf(
  place: Pick<PracticeRecord, 'id' | 'topic' | 'at'> & Partial<Pick<PracticeRecord, 'personId' | 'streamId'>>,
  body: unknown,
): PracticeRecord {
  return { personId: null, streamId: null, ...place, body: JSON.stringify(body) };
}

const solverSchema = z.object({
  rating: ratingSchema,
  /** The puzzle that they were last shown, until they answer it. */
  open: z.object({ puzzle: z.string(), at: z.number() }).nullable(),
});
export type Solver = z.infer<typeof solverSchema>;

export async function solverOf(store: Store, personId: string): Promise<Solver> {
  const record = await store.practice.get(`solver:${personId}`);
  return record === null ? { rating: NEW_RATING, open: null } : bodyOf(solverSchema, record);
}

export function solverRecord(personId: string, solver: Solver, at: number): PracticeRecord {
  return recordOf({ id: `solver:${personId}`, topic: 'solvers', personId, at }, solver);
}

/** The attempts that counted, newest first. */
export async function attemptsOf(store: Store, personId: string): Promise<Attempt[]> {
  return (await store.practice.list(`attempts:${personId}`)).map((record) => bodyOf(attemptSchema, record));
}

/** `table` is the game that the puzzle came from, if any. */
export function attemptRecord(personId: string, attempt: Attempt, table: string | null): PracticeRecord {
  const { puzzle, at } = attempt;
  const id = `attempt:${personId}:${puzzle}:${at}`;
  return recordOf({ id, topic: `attempts:${personId}`, personId, streamId: table, at }, attempt);
}

const pooledSchema = z.object({ key: z.string(), madeAt: z.number(), puzzle: puzzleSchema, rating: ratingSchema });
/** A generated puzzle. Its server's players share it, so that its rating comes to mean something. */
export type Pooled = z.infer<typeof pooledSchema>;

export async function poolOf(store: Store, space: Space): Promise<Pooled[]> {
  return (await store.practice.list(topicIn('puzzles', space), POOL)).map((record) => bodyOf(pooledSchema, record));
}

export async function pooledPuzzle(store: Store, space: Space, key: string): Promise<Pooled | null> {
  const record = await store.practice.get(`puzzle:${key}`);
  return record?.topic === topicIn('puzzles', space) ? bodyOf(pooledSchema, record) : null;
}

export function pooledRecord(space: Space, pooled: Pooled, rating: Rating = pooled.rating): PracticeRecord {
  const place = { id: `puzzle:${pooled.key}`, topic: topicIn('puzzles', space), at: pooled.madeAt };
  return recordOf(place, { ...pooled, rating });
}
