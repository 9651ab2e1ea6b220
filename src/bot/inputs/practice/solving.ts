/** Showing a puzzle, and grading the answer. */

import { judge } from '../../../agents/judge.js';
import { KeyedMutex } from '../../../base/keyed-mutex.js';
import { HOUR } from '../../../base/time.js';
import { UserError } from '../../../chat/user-error.js';
import { type Move, sameMove } from '../../../game/offer.js';
import { type Attempt, counts, dueAt } from '../../../practice/attempts.js';
import { rated } from '../../../practice/glicko.js';
import type { Theme } from '../../../practice/puzzle.js';
import { puzzleCard } from '../../../screens/practice/puzzle.js';
import { noMistakesCard, wrongMoveWords } from '../../../screens/practice/replies.js';
import { type Outcome, solutionCard } from '../../../screens/practice/solution.js';
import { parseMove } from '../../../screens/typed-move.js';
import type { Person } from '../../../store/store.js';
import { moveRefusal } from '../../../table/moves.js';
import {
  attemptRecord,
  attemptsOf,
  pooledPuzzle,
  pooledRecord,
  solverOf,
  solverRecord,
} from '../../context/practice.js';
import type { Services } from '../../context/services.js';
import type { Caller } from '../caller.js';
import { creditHomework } from '../class/homework-puzzles.js';
import { type Found, findPuzzle, nextPuzzle } from './puzzles.js';
import { practisingPerson, refuseInStudy, replaceCard } from './whereabouts.js';

/** For this long after a puzzle is shown, a move typed outside any game is an answer to it. */
const TYPING_WINDOW = HOUR;
const RECENT_GAMES = 20;

/** Two people can answer one puzzle at once, and each answer changes its rating. */
const ratingLock = new KeyedMutex();

export async function showPuzzle(caller: Caller, person: Person, found: Found): Promise<void> {
  const { store, clock } = caller.services;
  const solver = { ...(await solverOf(store, person.id)), open: { puzzle: found.key, at: clock.now() } };
  await store.practice.save(solverRecord(person.id, solver, clock.now()));
  await caller.reply(puzzleCard(found, null));
}

export async function sendPuzzle(caller: Caller, theme: Theme | null): Promise<void> {
  const person = await practisingPerson(caller);
  const found = await nextPuzzle(caller.services, person, theme);
  if (found === null) throw new UserError(noMistakesCard());
  await showPuzzle(caller, person, found);
}

/** The attempt and both ratings are stored together, or not at all. */
async function storeAttempt({ store }: Services, person: Person, found: Found, attempt: Attempt): Promise<Outcome> {
  const { at, solved } = attempt;
  const earlier = (await attemptsOf(store, person.id)).filter(({ puzzle }) => puzzle === found.key);
  const before = await solverOf(store, person.id);
  const solver = { ...before, open: before.open?.puzzle === found.key ? null : before.open };
  if (!counts(earlier, at)) {
    await store.practice.save(solverRecord(person.id, solver, at));
    return { kind: 'repeat' };
  }
  const record = attemptRecord(person.id, attempt, found.table);
  const pooled = await pooledPuzzle(store, person, found.key);
  if (pooled === null) {
    await store.practice.save(record, solverRecord(person.id, solver, at));
    return { kind: dueAt(at, [attempt, ...earlier]) === null ? 'retired' : 'returns' };
  }
  const rating = rated(before.rating, [{ opponent: pooled.rating, won: solved }]);
  await store.practice.save(
    record,
    solverRecord(person.id, { ...solver, rating }, at),
    pooledRecord(person, pooled, rated(pooled.rating, [{ opponent: before.rating, won: !solved }])),
  );
  return { kind: 'rated', before: before.rating, after: rating };
}

/** A null move asks for the answer, and counts as the tempting move would. */
export async function answerPuzzle(caller: Caller, person: Person, found: Found, move: Move | null): Promise<void> {
  const { services } = caller;
  const { theme, question, best, tempting } = found.puzzle;
  const made = move ?? tempting;
  const refusal = moveRefusal(question.view, made, { mustOffer: move !== null && (question.mustOffer ?? false) });
  if (refusal !== null) throw new UserError(wrongMoveWords(refusal, found.names));
  // The reason compares the best move with the first of these.
  const consider = sameMove(made, best) ? [tempting, made] : [made, tempting];
  const thought = await services.workers.run(
    'think',
    { ...question, policy: 'planner', consider, explain: true },
    'now',
  );
  const judgement = judge(thought, made);
  if (judgement === null) throw new Error('A puzzle’s move was not evaluated.');
  const { grade, loss } = judgement;
  const solved = move !== null && loss === 0;
  const attempt = { puzzle: found.key, theme, at: services.clock.now(), grade, loss, solved, gaveUp: move === null };
  const outcome = await ratingLock.run(found.key, () => storeAttempt(services, person, found, attempt));
  const solution = solutionCard(found, { thought, judgement, gaveUp: move === null, outcome });
  await replaceCard(caller, await creditHomework(caller, person, solution));
}

/** Takes a typed move as the answer to the puzzle that the sender was last shown, if since then. False if there is none. */
export async function answerOpenPuzzle(caller: Caller, move: Move | string, since = 0): Promise<boolean> {
  const { services } = caller;
  for (const person of await caller.people()) {
    const { open } = await solverOf(services.store, person.id);
    const found = open !== null && open.at >= since ? await findPuzzle(services, person, open.puzzle) : null;
    if (found === null) continue;
    await refuseInStudy(caller);
    await answerPuzzle(caller, person, found, typeof move === 'string' ? typedMove(move, found) : move);
    return true;
  }
  return false;
}

/** A bare move belongs to a game if there is one, or if one has ended since the puzzle was shown and the move came late. */
export async function answerPuzzleOutsideGames(caller: Caller, move: Move): Promise<boolean> {
  if ((await caller.streams({ kind: 'table', ended: false })).length > 0) return false;
  const games = await caller.streams({ kind: 'table', ended: true, limit: RECENT_GAMES });
  const ends = games.map(({ endedAt }) => endedAt ?? 0);
  return answerOpenPuzzle(caller, move, Math.max(caller.services.clock.now() - TYPING_WINDOW, ...ends));
}

export function typedMove(words: string, { names }: Found): Move {
  const parsed = parseMove(words, names);
  if ('problem' in parsed) throw new UserError(parsed.problem);
  return parsed.move;
}
