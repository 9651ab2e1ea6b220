import { think } from '../../src/agents/think.js';
import type { Question } from '../../src/agents/thought.js';
import type { EndedTable } from '../../src/analysis/dataset.js';
import { pick, type Random, seedFrom } from '../../src/base/random.js';
import type { Deal } from '../../src/game/deal.js';
import type { Move } from '../../src/game/offer.js';
import { STANDARD_RULES } from '../../src/game/rule-set.js';
import { proposerOf, type Turn } from '../../src/game/rules.js';
import { scoreGame } from '../../src/game/score.js';
import { othersOf } from '../../src/game/seat.js';
import { awaitsDelivery, tableWakeAt } from '../../src/table/clock.js';
import type { Opening, PlayerAction, TableCommand } from '../../src/table/commands.js';
import { decideTable } from '../../src/table/decide.js';
import { thinkingTime } from '../../src/table/delay.js';
import type { TableEvent } from '../../src/table/events.js';
import { evolveTable } from '../../src/table/evolve.js';
import {
  controllerOf,
  type Decision,
  pendingDecisions,
  pendingFor,
  type Table,
  viewAt,
} from '../../src/table/state.js';
import { appraisalsWanted, thoughtsWanted } from '../../src/table/thinking.js';
import { dealOf } from '../../src/table/views.js';

/** Paper 2's rates of use, on offers and on answers. */
const USE = {
  advisor: { offer: 0.55, answer: 0.29 },
  coach: { offer: 0.43, answer: 0.27 },
  delegate: { offer: 0.49, answer: 0.26 },
};
const FOLLOWS = { advisor: { offer: 0.706, answer: 0.9 }, coach: { offer: 0.305, answer: 0.04 } };

export interface Conduct {
  /** The share of the planner's budget. Zero puts the Bayesian agent in its place, which is the quickest. */
  effort?: number;
  /** Scales the rates of use. Zero means that nobody asks. */
  useOfAi?: number;
  /** The chance that a person lets a decision time out. */
  timeouts?: number;
  /** The first person leaves on this turn, from 0. */
  leavesAt?: number;
  /** The host ends the game on this turn. */
  endsAt?: number;
  /** False leaves out appraisals and replays, as if they were still being worked out. */
  appraised?: boolean;
}

function thinkWith(effort: number, question: Question) {
  if (question.policy !== 'planner' || effort > 0) return think({ ...question, effort: effort || 1 });
  return think({ ...question, policy: 'bayesian' });
}

function replay(deal: Deal, policy: 'bayesian' | 'planner', effort: number, random: Random) {
  const turns: Turn[] = [];
  const move = (seat, offer?) =>
    thinkWith(effort, {
      policy,
      style: 'balanced',
      seed: turns.length,
      view: { seat, values: deal[seat], turns, offer },
    }).choice.move as { offer: Turn['offer']; accept: boolean };
  while (turns.length < STANDARD_RULES.turns) {
    const proposer = proposerOf(turns.length);
    const { offer } = move(proposer);
    const willing = offer === null ? [] : othersOf(proposer).filter((seat) => move(seat, offer).accept);
    turns.push({ offer, partner: willing.length === 0 ? null : pick(random, willing) });
  }
  return { turns, gains: scoreGame(deal, turns, STANDARD_RULES).gains };
}

/** Plays one table to its end through the real rules. */
export function simulatedTable(opening: Opening, random: Random, start: number, conduct: Conduct = {}) {
  const { effort = 0, useOfAi = 1, timeouts = 0, appraised = true } = conduct;
  const events: TableEvent[] = [];
  const met = new Set<string>();
  let table = null as Table | null;
  let now = start;

  function send(command: TableCommand) {
    const verdict = decideTable(table, command, { now, random });
    if ('refusal' in verdict) throw new Error(`${JSON.stringify(command)} was refused: ${verdict.refusal.kind}`);
    events.push(...verdict.events);
    table = verdict.events.reduce(evolveTable, table);
  }

  function answerRequests() {
    for (const { turn, seat, request, question } of thoughtsWanted(table)) {
      send({ kind: 'thought', turn, seat, request, thought: thinkWith(effort, question), words: null });
    }
  }

  function decide(decision: Decision) {
    const { turn, seat, kind } = decision;
    const { mode, mustOffer, vetoMs } = table.options;
    const act = (action: PlayerAction) => send({ kind: 'player', person: table.game.chairs[seat].person, action });
    const view = viewAt(table.game, decision);
    const seed = seedFrom(random());
    let move: Move = think({ policy: 'human-like', style: 'balanced', view, seed, mustOffer }).choice.move;
    const offered = mode === 'all' ? pick(random, ['advisor', 'coach', 'delegate'] as const) : mode;
    const help = offered !== 'none' && random() < USE[offered][kind] * useOfAi ? offered : null;
    if (help === 'delegate') {
      act({ kind: 'delegate', turn, scope: 'turn' });
      answerRequests();
      if (vetoMs === 0 || random() > 0.2) return;
      act({ kind: 'veto', turn });
    }
    if (help === 'advisor' && table.options.advice === 'request') act({ kind: 'advise', turn });
    if (help === 'coach') act({ kind: 'coach', turn, draft: move });
    answerRequests();
    const { advice, coaching } = pendingFor(table, seat);
    const suggestion = (coaching.at(-1)?.advice ?? advice)?.thought.choice.move;
    if (suggestion && (help === 'advisor' || help === 'coach') && random() < FOLLOWS[help][kind]) move = suggestion;
    now += Math.min(thinkingTime(kind, random), table.options.answerMs / 3);
    const tokenPass = mustOffer && 'offer' in move && move.offer === null;
    if (!tokenPass) act({ kind: 'move', turn, move, warned: true });
  }

  send({ kind: 'open', ...opening });
  while (table.end === null) {
    const { game } = table;
    if (game.turns.length === conduct.endsAt) {
      send({ kind: 'close', why: 'cut_short' });
      break;
    }
    if (game.turns.length === conduct.leavesAt)
      send({ kind: 'player', person: opening.people[0], action: { kind: 'leave' } });
    answerRequests();
    for (const { turn, seat } of pendingDecisions(table).filter((each) => awaitsDelivery(table, table.game, each))) {
      send({ kind: 'shown', turn, seat, route: 'dm', drawnAt: now });
    }
    const key = ({ turn, seat }: Decision) => `${turn} ${seat}`;
    const next = pendingDecisions(table).find(
      (each) => controllerOf(table.game, each) === 'player' && !met.has(key(each)),
    );
    if (next === undefined) {
      now = Math.max(now, tableWakeAt(table, 0));
      send({ kind: 'tick', awakeSince: 0 });
    } else {
      met.add(key(next));
      if (random() >= timeouts) decide(next);
    }
  }
  if (appraised) {
    for (const { turn, seat, question } of appraisalsWanted(table)) {
      send({ kind: 'appraised', turn, seat, thought: thinkWith(effort, question) });
    }
    // The replays draw from a stream of their own, so that leaving them out changes no later game.
    const deal = dealOf(table.game);
    const own = () => 0.25;
    const planners = replay(deal, 'planner', effort, own);
    send({
      kind: 'replayed',
      bayesian: replay(deal, 'bayesian', 0, own).gains,
      planner: planners.gains,
      plannerTurns: planners.turns,
    });
  }
  return { table: table as EndedTable, events };
}
