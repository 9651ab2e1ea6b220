/** Finding a puzzle by its key, and choosing a person's next one. */
import { newId } from '../../../base/crypto-random.js';
import { type Attempt, dueAt } from '../../../practice/attempts.js';
import { NEW_RATING } from '../../../practice/glicko.js';
import { mistakesOf } from '../../../practice/mistakes.js';
import { GENERATED_THEMES, type GeneratedTheme, type Puzzle, type Theme } from '../../../practice/puzzle.js';
import { mistakeKey, parseMistakeKey } from '../../../screens/ids/practice-ids.js';
import { seatNames } from '../../../screens/names.js';
import { type PuzzleView, STRANGERS } from '../../../screens/practice/puzzle.js';
import type { Person } from '../../../store/store.js';
import { peopleAt } from '../../../table/state.js';
import { publicView } from '../../../table/views.js';
import { attemptsOf, type Pooled, pooledPuzzle, pooledRecord, poolOf, solverOf } from '../../context/practice.js';
import { reviewableGame, reviewableGames } from '../../context/reviewable.js';
import type { Services } from '../../context/services.js';

/** Mistakes are looked for in this many of the newest games. */
const RECENT_GAMES = 30;
/** A new puzzle is made only if no stored one is this near the player's rating, or as near as a new one would be. */
const RATING_REACH = 400;

export interface Found extends PuzzleView {
  readonly puzzle: Puzzle;
  /** The game that a mistake was made in. Null for a generated puzzle. */
  readonly table: string | null;
}

function generated({ key, puzzle }: Pooled): Found {
  return { key, puzzle, names: STRANGERS, table: null };
}

/** Null unless it is this person's to see: a puzzle of their server, or their own move in a game whose review is open. */
export async function findPuzzle(services: Services, person: Person, key: string): Promise<Found | null> {
  const origin = parseMistakeKey(key);
  if (origin === null) {
    const pooled = await pooledPuzzle(services.store, person, key);
    return pooled && generated(pooled);
  }
  const game = await reviewableGame(services, origin.table, person.id);
  const mistake = game && mistakesOf(game.table, game.seat).find(({ turn }) => turn === origin.turn);
  if (!game || !mistake) return null;
  const { table } = game;
  const names = seatNames(publicView(table, table.game), await services.people.lookUp(peopleAt(table)));
  const puzzle = { ...mistake.puzzle, question: { ...mistake.puzzle.question, effort: services.effort } };
  return { key, puzzle, names, table: table.id };
}

/** The costliest mistake that is due. Someone who asks for their mistakes also gets those never tried, however fresh. */
async function nextMistake(
  services: Services,
  person: Person,
  attempts: readonly Attempt[],
  asked: boolean,
): Promise<Found | null> {
  const games = await reviewableGames(services, [person.id], RECENT_GAMES);
  const [next] = games
    .flatMap(({ table, seat }) =>
      mistakesOf(table, seat).flatMap(({ turn, loss }) => {
        const key = mistakeKey(table.id, turn);
        const earlier = attempts.filter(({ puzzle }) => puzzle === key);
        const due = dueAt(table.end.at, earlier);
        return (asked && earlier.length === 0) || (due !== null && due <= services.clock.now()) ? [{ key, loss }] : [];
      }),
    )
    .sort((a, b) => b.loss - a.loss);
  return next === undefined ? null : findPuzzle(services, person, next.key);
}

async function nextGenerated(
  { store, workers, random, clock }: Services,
  person: Person,
  attempts: readonly Attempt[],
  theme: GeneratedTheme,
): Promise<Found> {
  const tried = new Set(attempts.map(({ puzzle }) => puzzle));
  const { rating } = await solverOf(store, person.id);
  const distance = (pooled: Pooled): number => Math.abs(pooled.rating.value - rating.value);
  const [nearest] = (await poolOf(store, person))
    .filter(({ key, puzzle }) => puzzle.theme === theme && !tried.has(key))
    .sort((a, b) => distance(a) - distance(b));
  const reach = Math.max(RATING_REACH, Math.abs(NEW_RATING.value - rating.value));
  if (nearest !== undefined && distance(nearest) <= reach) return generated(nearest);
  // The threads for reports make it, since those for moves have players on a clock.
  const puzzle = await workers.run('puzzle', { theme, seed: Math.floor(random() * 2 ** 32) }, 'report');
  const pooled = { key: newId('z', random), madeAt: clock.now(), puzzle, rating: NEW_RATING };
  await store.practice.save(pooledRecord(person, pooled));
  return generated(pooled);
}

/** With no theme, a mistake that is due takes every other turn, and the generated themes take the rest in rotation. */
export async function nextPuzzle(services: Services, person: Person, theme: Theme | null): Promise<Found | null> {
  const attempts = await attemptsOf(services.store, person.id);
  const { open } = await solverOf(services.store, person.id);
  const unanswered = open && (await findPuzzle(services, person, open.puzzle));
  if (unanswered && (theme ?? unanswered.puzzle.theme) === unanswered.puzzle.theme) return unanswered;
  if (theme === 'mistakes') return nextMistake(services, person, attempts, true);
  if (theme !== null) return nextGenerated(services, person, attempts, theme);
  const mistake = attempts[0]?.theme === 'mistakes' ? null : await nextMistake(services, person, attempts, false);
  const rated = attempts.filter((attempt) => attempt.theme !== 'mistakes').length;
  return (
    mistake ?? nextGenerated(services, person, attempts, GENERATED_THEMES[rated % GENERATED_THEMES.length] ?? 'size')
  );
}
