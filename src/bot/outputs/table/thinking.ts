import { explain } from '../../../agents/llm/explain.js';
import { MOVE_DEADLINE_MS, thinkWithModel } from '../../../agents/llm/think-with-model.js';
import type { Model, ModelCall } from '../../../agents/model.js';
import { cluedReadsOf } from '../../../agents/reasons/clues.js';
import { think } from '../../../agents/think.js';
import type { Question, Thought } from '../../../agents/thought.js';
import { seedFrom } from '../../../base/random.js';
import type { Job } from '../../../engine/post.js';
import type { Seat } from '../../../game/seat.js';
import { reasonForModel } from '../../../screens/table/advice.js';
import { delegateDeadline } from '../../../table/clock.js';
import type { ThinkingResult } from '../../../table/commands.js';
import { givesCounterfactuals } from '../../../table/counterfactual.js';
import type { Table } from '../../../table/state.js';
import { pendingFor } from '../../../table/state.js';
import {
  type AtDecision,
  appraisalsWanted,
  hintsWanted,
  type ThoughtRequest,
  thoughtsWanted,
  type WordsRequest,
  wordsWanted,
} from '../../../table/thinking.js';
import { dealOf } from '../../../table/views.js';
import type { Services } from '../../context/services.js';

/**
 * Past this many waiting for each thread, a search gets a share of its budget, down to the least. The share falls
 * with the square of the queue, so that a long one holds little more work than twice `free` whole searches.
 */
const BACKLOG = { now: { free: 15, least: 0.05 }, later: { free: 40, least: 0.15 } } as const;
/** A replay is a line on a chart, and makes 27 decisions. */
const REPLAY_EFFORT = 0.25;

function effortFor({ workers, effort }: Services, urgency: 'now' | 'later'): number {
  const { free, least } = BACKLOG[urgency];
  return effort * Math.max(least, (free / Math.max(free, workers.backlog(urgency))) ** 2);
}

/** If the workers fail, the quick Bayesian agent moves, and the stored thought names it. */
async function search(services: Services, table: Table, question: Question): Promise<Thought> {
  const effort = table.options.assistant.fixedBudget ? services.effort : effortFor(services, 'now');
  try {
    return await services.workers.run('think', { ...question, effort }, 'now');
  } catch (error) {
    if (services.isStopping()) throw error;
    services.log.error({ table: table.id, error: String(error) }, 'A search failed');
    // A study's assistant is never swapped, so there the search is done here, however slow.
    return think(table.options.assistant.fixedBudget ? { ...question, effort } : { ...question, policy: 'bayesian' });
  }
}

async function logCalls(
  { store, clock, log }: Services,
  table: Table,
  { turn, seat }: { turn: number; seat: Seat },
  calls: readonly ModelCall[],
): Promise<void> {
  try {
    await Promise.all(
      calls.map((call) => store.modelCalls.log({ ...call, streamId: table.id, turn, seat, at: clock.now() })),
    );
  } catch (error) {
    log.error({ table: table.id, error: String(error) }, 'A model call could not be logged');
  }
}

/** A model gets its usual time, or less where a Delegate must move sooner. */
function modelTime({ clock }: Services, table: Table, seat: Seat): number {
  const decision = pendingFor(table, seat);
  const deadline = table.game && decision && delegateDeadline(table, table.game, decision);
  return Math.min(MOVE_DEADLINE_MS, (deadline ?? Number.POSITIVE_INFINITY) - clock.now());
}

async function thought(services: Services, table: Table, asked: ThoughtRequest): Promise<ThinkingResult> {
  const { turn, seat, request, policy, question } = asked;
  const { model } = services;
  const base = { kind: 'thought', turn, seat, request } as const;
  if (model === null || (policy !== 'llm' && policy !== 'llm-refined')) {
    return { ...base, thought: await search(services, table, question), words: null };
  }
  const showChance = table.options.confidence === 'shown';
  const result = await thinkWithModel(model, policy, question, (each) => search(services, table, each), {
    showChance,
    deadlineMs: modelTime(services, table, seat),
  });
  await logCalls(services, table, asked, result.calls);
  // The model's words argue for its own move, so they do not serve as a comment on a draft.
  return { ...base, thought: result.thought, words: request === 'assistant' ? result.words : null };
}

async function worded(services: Services, model: Model, table: Table, asked: WordsRequest): Promise<ThinkingResult> {
  const { turn, seat, request, question, draft } = asked;
  const showChance = table.options.confidence === 'shown';
  const reason = reasonForModel(question.view, asked.thought, showChance);
  const { words, calls } = await explain(model, question.view, asked.thought, { draft, showChance, reason });
  await logCalls(services, table, asked, calls);
  return { kind: 'worded', turn, seat, request, words };
}

/** Reads take a few milliseconds, so if the workers fail they are made here. */
async function hinted({ workers }: Services, { turn, seat, question }: AtDecision): Promise<ThinkingResult> {
  const reads = await workers.run('reads', question, 'now').catch(() => cluedReadsOf(question));
  return { kind: 'hinted', turn, seat, reads };
}

type Wanted = readonly [key: string, work: () => Promise<ThinkingResult>];

function forReviews(services: Services, table: Table): Wanted[] {
  const { workers } = services;
  const { game } = table;
  const appraisals = appraisalsWanted(table).map(
    ({ turn, seat, question }): Wanted => [
      `appraise:${turn}:${seat}`,
      async () => ({
        kind: 'appraised',
        turn,
        seat,
        // A player who is waiting to be told of it gets the assistant's own search, at once.
        thought: givesCounterfactuals(table.options)
          ? await search(services, table, question)
          : await workers.run('think', { ...question, effort: effortFor(services, 'later') }, 'later'),
      }),
    ],
  );
  if (game === null || game.replay !== null || table.kind !== 'class') return appraisals;
  const replay = async (): Promise<ThinkingResult> => {
    const input = { deal: dealOf(game), seed: seedFrom(table.id), effort: services.effort * REPLAY_EFFORT };
    const bayesian = await workers.run('replay', { ...input, policy: 'bayesian' }, 'later');
    const planner = await workers.run('replay', { ...input, policy: 'planner' }, 'later');
    return { kind: 'replayed', bayesian: bayesian.gains, planner: planner.gains, plannerTurns: [...planner.turns] };
  };
  return [...appraisals, ['replay', replay]];
}

export function isFullyAppraised(services: Services, table: Table): boolean {
  return forReviews(services, table).length === 0;
}

/** The searches and model calls that a table is waiting for. Each result is stored through `act`, as a click is. */
export function thinkingJobs(services: Services, table: Table): Job[] {
  const { model } = services;
  const keyOf = ({ turn, seat, request }: ThoughtRequest | WordsRequest): string => `${turn}:${seat}:${request}`;
  const wanted: Wanted[] = [
    ...thoughtsWanted(table).map((each): Wanted => [`think:${keyOf(each)}`, () => thought(services, table, each)]),
    ...hintsWanted(table).map((each): Wanted => [`hint:${each.turn}:${each.seat}`, () => hinted(services, each)]),
    ...(model === null
      ? []
      : wordsWanted(table).map((each): Wanted => [`word:${keyOf(each)}`, () => worded(services, model, table, each)])),
    ...forReviews(services, table),
  ];
  return wanted.map(([key, work]) => ({ key, run: async () => services.tables.act(table.id, await work()) }));
}
