import { evaluationOf, type Policy, type Question, type Thought } from '../agents/thought.js';
import { seedFrom } from '../base/random.js';
import { type Move, sameMove } from '../game/offer.js';
import { isStandard } from '../game/rule-set.js';
import { othersOf, type Seat } from '../game/seat.js';
import type { TableJournal, ThinkingResult } from './commands.js';
import type { RequestId } from './events.js';
import { idleMove, moveRefusal } from './moves.js';
import { givesReasons } from './options.js';
import { showsAdvice, showsHint } from './shown-help.js';
import {
  type Advice,
  controllerOf,
  type Decision,
  decisionAt,
  type Game,
  pendingDecisions,
  type Table,
  viewAt,
} from './state.js';

export interface AtDecision {
  readonly turn: number;
  readonly seat: Seat;
  readonly question: Question;
}

/** `question` is for the search. A `policy` that needs a model uses it as the fallback. */
export type ThoughtRequest = AtDecision & { readonly request: RequestId; readonly policy: Policy };
export type WordsRequest = AtDecision & {
  readonly request: RequestId;
  readonly thought: Thought;
  readonly draft: Move | null;
};

export function questionFor({ options }: Table, game: Game, decision: Decision): Question {
  const { policy, style } = options.assistant;
  return {
    policy: policy === 'bayesian' || policy === 'human-like' ? policy : 'planner',
    style,
    view: viewAt(game, decision),
    seed: seedFrom(game.chairs[decision.seat].luck, decision.turn),
    mustOffer: options.mustOffer,
    bots: othersOf(decision.seat).flatMap((seat) =>
      game.chairs[seat].person === null ? [{ seat, policy: options.botPolicy }] : [],
    ),
  };
}

function requestsFor(table: Table, game: Game, decision: Decision): ThoughtRequest[] {
  const { turn, seat } = decision;
  const { assistant, botPolicy, emptySeat } = table.options;
  const question = questionFor(table, game, decision);
  const actor = controllerOf(game, decision);
  if (actor === 'bot' || actor === 'stand_in') {
    if (decision.botThought !== null || (actor === 'stand_in' && emptySeat === 'passes')) return [];
    return [
      {
        turn,
        seat,
        request: 'bot',
        policy: botPolicy,
        question: { ...question, policy: botPolicy, style: 'balanced' },
      },
    ];
  }
  const base = { turn, seat, policy: assistant.policy };
  const helping = { ...question, explain: givesReasons(table.options) };
  const coaching = decision.coaching.flatMap(({ draft, advice }, request) =>
    advice === null ? [{ ...base, request, question: { ...helping, consider: [draft] } }] : [],
  );
  const wanted = decision.advice === null && (actor === 'delegate' || showsAdvice(table, decision));
  return wanted ? [{ ...base, request: 'assistant', question: helping }, ...coaching] : coaching;
}

export function thoughtsWanted(table: Table): ThoughtRequest[] {
  const { game } = table;
  return game === null ? [] : pendingDecisions(table).flatMap((decision) => requestsFor(table, game, decision));
}

export function hintsWanted(table: Table): AtDecision[] {
  const { game } = table;
  if (game === null) return [];
  return pendingDecisions(table)
    .filter((each) => each.hint === null && showsHint(table, each) && controllerOf(game, each) === 'player')
    .map((each) => ({ turn: each.turn, seat: each.seat, question: questionFor(table, game, each) }));
}

/** Advice that a model could still put in its own words for a player who is looking at it. */
export function wordsWanted(table: Table): WordsRequest[] {
  const { game } = table;
  if (game === null) return [];
  return pendingDecisions(table).flatMap((decision) => {
    const { turn, seat, advice, coaching } = decision;
    const ask = (request: RequestId, given: Advice | null | undefined, draft: Move | null): WordsRequest[] =>
      given?.wording
        ? [{ turn, seat, request, thought: given.thought, draft, question: questionFor(table, game, decision) }]
        : [];
    const last = coaching.at(-1);
    return [...ask('assistant', advice, null), ...ask(coaching.length - 1, last?.advice, last?.draft ?? null)];
  });
}

/** The moves that a review and the export compare: the one made, the first draft, and what was suggested. */
function movesToAppraise({ made, advice, coaching }: Decision): Move[] {
  return [made?.move, advice?.thought.choice.move, coaching[0]?.draft, coaching.at(-1)?.advice?.thought.choice.move]
    .filter((move) => move !== undefined)
    .filter((move, index, all) => all.findIndex((other) => sameMove(move, other)) === index);
}

function isPersonsMove({ made }: Decision): boolean {
  return made?.actor === 'player' || made?.actor === 'timeout';
}

/** The search that a move is graded on. Where the assistant's own search covers the move, that is the one, so both agree. */
export function appraisalOf(decision: Decision): Thought | null {
  if (decision.appraisal !== null || (decision.kind === 'offer' && !isPersonsMove(decision))) return decision.appraisal;
  const logged = [decision.coaching.at(-1)?.advice?.thought, decision.advice?.thought];
  const covers = (thought: Thought | undefined): boolean =>
    thought?.policy === 'planner' &&
    thought.others.length > 0 &&
    movesToAppraise(decision).every((move) => evaluationOf(thought, move) !== null);
  return logged.find(covers) ?? null;
}

/** People's moves are weighed as the game goes, so that reviews and the debrief are ready when it ends. */
export function appraisalsWanted(table: Table): AtDecision[] {
  const { game } = table;
  if (game === null || !isStandard(game.rules)) return [];
  return game.decisions.flatMap((decision) => {
    const { turn, seat } = decision;
    if (!isPersonsMove(decision) || appraisalOf(decision) !== null) return [];
    const consider = movesToAppraise(decision);
    return [{ turn, seat, question: { ...questionFor(table, game, decision), policy: 'planner', consider } as const }];
  });
}

/** A seat's review waits for its own moves alone. Waiting for the others' would show who had been spared that work by AI. */
export function isAppraised(table: Table, seat: Seat | null): boolean {
  return appraisalsWanted(table).every((each) => each.seat !== seat);
}

/** An illegal choice is swapped for doing nothing, so that a faulty agent cannot corrupt or stall a game. */
function checked(table: Table, game: Game, decision: Decision, thought: Thought): Thought {
  if (moveRefusal(viewAt(game, decision), thought.choice.move, { ...table.options, mustOffer: false }) === null)
    return thought;
  return {
    ...thought,
    explanation: undefined,
    choice: { move: idleMove(decision), gain: 0, chance: null, value: 0, error: 0 },
  };
}

/** A result that nobody wants any more, or that came twice, changes nothing. */
export function takeResult(journal: TableJournal, game: Game, result: ThinkingResult): null {
  const table = journal.state;
  if (result.kind === 'replayed') {
    const { bayesian, planner, plannerTurns } = result;
    return game.replay === null ? journal.write({ type: 'replayed', bayesian, planner, plannerTurns }) : null;
  }
  const { turn, seat } = result;
  const decision = decisionAt(game, turn, seat);
  if (decision === null) return null;
  if (result.kind === 'appraised') {
    return decision.appraisal === null
      ? journal.write({ type: 'appraised', turn, seat, thought: result.thought })
      : null;
  }
  if (result.kind === 'hinted') {
    const isWanted = hintsWanted(table).some((each) => each.turn === turn && each.seat === seat);
    return isWanted ? journal.write({ type: 'hinted', turn, seat, reads: result.reads }) : null;
  }
  const { request, words } = result;
  const wanted = result.kind === 'thought' ? thoughtsWanted(table) : wordsWanted(table);
  if (!wanted.some((each) => each.turn === turn && each.seat === seat && each.request === request)) return null;
  if (result.kind === 'worded') return journal.write({ type: 'worded', turn, seat, request, words });
  const thought = checked(table, game, decision, result.thought);
  return journal.write({
    type: 'thought',
    turn,
    seat,
    request,
    thought,
    words: thought === result.thought ? words : null,
  });
}
