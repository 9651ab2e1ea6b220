import { normal, seeded, seedFrom } from '../game/random.js';
import type { Delivery, TableJournal } from './commands.js';
import { allowanceFor } from './evolve.js';
import { lobbyExpiry } from './lobby.js';
import { idleMove, makeMove } from './moves.js';
import { HOUR, SECOND } from './options.js';
import { controllerOf, type Decision, type Game, pendingDecisions, pendingFor, type Table } from './state.js';

const MISSES_ALLOWED = 2;
/** A click made just in time takes a moment to reach us. */
const GRACE = 2 * SECOND;
/** The least time that a player has after taking a decision back, or after a pause. */
export const BREATHING_TIME = 20 * SECOND;

/** Log-normal fits to people's times in paper 1: medians of 28 s and 8 s, 90th percentiles of 63 s and 25 s. */
const THINKING = { offer: { median: 28 * SECOND, spread: 0.63 }, answer: { median: 8 * SECOND, spread: 0.89 } };

/** How long a person might take over a live decision. */
export function thinkingTime(kind: Decision['kind'], random: () => number): number {
  return Math.round(THINKING[kind].median * Math.exp(THINKING[kind].spread * normal(random)));
}

/** With other people at the table, a delegate takes as long as a person might, so that they cannot tell. */
function delegateDelay({ options }: Table, game: Game, { turn, seat, kind }: Decision): number {
  if (game.chairs.filter((chair) => chair.person !== null).length === 1) return options.botPauseMs;
  const random = seeded(seedFrom(game.chairs[seat].luck, turn, 'delay'));
  const stretch = options.pace === 'slow' ? 60 : 1;
  // A delay past the clock is drawn again. Cutting it short instead would pile moves up at one telling moment.
  for (let tries = 0; tries < 20; tries += 1) {
    const delay = thinkingTime(kind, random) * stretch;
    if (delay < allowanceFor(options, kind)) return delay;
  }
  return Math.round(allowanceFor(options, kind) * random());
}

type Step = { readonly at: number; readonly run: (journal: TableJournal) => void };

function timeOut(journal: TableJournal, game: Game, decision: Decision): void {
  if (game.chairs[decision.seat].misses + 1 >= MISSES_ALLOWED) {
    journal.write({ type: 'went_away', seat: decision.seat, why: 'missed' });
  }
  makeMove(journal, decision, idleMove(decision), 'timeout');
}

function playerStep({ options }: Table, game: Game, decision: Decision, awakeSince: number): Step | null {
  const { turn, seat, clock } = decision;
  if (clock === null) return null;
  const allowance = allowanceFor(options, decision.kind);
  const fresh = Math.min(allowance, HOUR);
  if (clock.setAt < awakeSince && clock.expiresAt < awakeSince + fresh) {
    const run: Step['run'] = (journal) =>
      journal.write({ type: 'clock_set', turn, seat, deadline: journal.now + fresh, why: 'downtime' });
    return { at: awakeSince, run };
  }
  if (options.remind && !decision.reminded) {
    return { at: clock.expiresAt - allowance / 4, run: (journal) => journal.write({ type: 'reminded', turn, seat }) };
  }
  return { at: clock.expiresAt + GRACE, run: (journal) => timeOut(journal, game, decision) };
}

/** The next thing that time alone will do to a decision. Null while it waits for a delivery or a thought. */
function nextStep(table: Table, game: Game, decision: Decision, awakeSince: number): Step | null {
  const actor = controllerOf(game, decision);
  if (actor === 'player') return playerStep(table, game, decision, awakeSince);
  const since = Math.max(decision.openedAt, table.resumedAt ?? 0, awakeSince);
  const { vetoMs, emptySeat, botPauseMs } = table.options;
  if (actor === 'delegate') {
    const move = decision.advice?.thought.choice.move;
    if (move === undefined || (vetoMs > 0 && decision.veto === null)) return null;
    const vetoEnds = decision.veto === null ? 0 : Math.max(decision.veto.expiresAt, since + vetoMs);
    const at = Math.max(since + delegateDelay(table, game, decision), vetoEnds);
    return { at, run: (journal) => makeMove(journal, decision, move, actor) };
  }
  const move = actor === 'stand_in' && emptySeat === 'passes' ? idleMove(decision) : decision.botThought?.choice.move;
  return move === undefined
    ? null
    : { at: since + botPauseMs, run: (journal) => makeMove(journal, decision, move, actor) };
}

function firstStep(table: Table, awakeSince: number): Step | null {
  const { game } = table;
  if (table.end !== null || table.pausedAt !== null) return null;
  if (game === null)
    return { at: lobbyExpiry(table), run: (journal) => journal.write({ type: 'closed', why: 'expired' }) };
  const steps = pendingDecisions(table).flatMap((decision) => nextStep(table, game, decision, awakeSince) ?? []);
  return steps.sort((a, b) => a.at - b.at)[0] ?? null;
}

export function tableWakeAt(table: Table, awakeSince: number): number | null {
  const step = firstStep(table, awakeSince);
  return step && Math.ceil(step.at);
}

export function tick(journal: TableJournal, awakeSince: number): null {
  for (;;) {
    const step = firstStep(journal.state, awakeSince);
    if (step === null || step.at > journal.now) return null;
    step.run(journal);
  }
}

/** What showing this decision's card would start: the player's clock, the veto window, or nothing. */
export function awaitsDelivery(table: Table, game: Game, decision: Decision): 'clock' | 'veto' | null {
  if (decision.made !== null || table.end !== null) return null;
  const actor = controllerOf(game, decision);
  if (actor === 'player') return decision.clock === null ? 'clock' : null;
  const vetoable = actor === 'delegate' && table.options.vetoMs > 0 && decision.advice !== null;
  return vetoable && decision.veto === null ? 'veto' : null;
}

export function shown(journal: TableJournal, game: Game, { turn, seat, route, drawnAt }: Delivery): null {
  const { options } = journal.state;
  const decision = pendingFor(journal.state, seat);
  if (decision?.turn !== turn) return null;
  switch (awaitsDelivery(journal.state, game, decision)) {
    case 'clock': {
      const deadline = drawnAt + allowanceFor(options, decision.kind);
      return journal.write({ type: 'delivered', turn, seat, route, deadline });
    }
    case 'veto':
      return journal.write({ type: 'veto_opened', turn, seat, deadline: drawnAt + options.vetoMs });
    case null:
      return null;
  }
}

/** Makes sure that a running clock has at least `least` left. */
export function grantTime(
  journal: TableJournal,
  { turn, seat, clock }: Decision,
  why: 'host' | 'took_back',
  least: number = BREATHING_TIME,
): null {
  const deadline = journal.now + least;
  if (clock === null || clock.expiresAt >= deadline) return null;
  return journal.write({ type: 'clock_set', turn, seat, deadline, why });
}
