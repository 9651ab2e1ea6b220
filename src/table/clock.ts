import { HOUR, SECOND } from '../base/time.js';
import type { Shown, TableJournal } from './commands.js';
import { delegateMoveTime } from './delay.js';
import { allowanceFor, TAKE_BACK_TIME } from './evolve.js';
import { lobbyExpiry } from './lobby.js';
import { idleMove, makeMove } from './moves.js';
import { controllerOf, type Decision, type Game, pendingDecisions, pendingFor, type Table } from './state.js';

const MISSES_ALLOWED = 2;
/** A click made just in time takes a moment to reach us. */
const GRACE = 2 * SECOND;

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
  const since = Math.max(decision.runningSince, awakeSince);
  const { vetoMs, emptySeat, botPauseMs } = table.options;
  if (actor === 'delegate') {
    const move = decision.advice?.thought.choice.move;
    if (move === undefined || (vetoMs > 0 && decision.veto === null)) return null;
    // It never takes longer than the player's own clock would have allowed.
    const { clock } = decision;
    const latest = clock !== null && clock.setAt >= awakeSince ? clock.expiresAt : Number.POSITIVE_INFINITY;
    const at = Math.min(
      latest,
      Math.max(delegateMoveTime(table, game, decision, since), decision.veto?.expiresAt ?? 0),
    );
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

export function shown(journal: TableJournal, game: Game, { turn, seat, route, drawnAt }: Shown): null {
  const { options } = journal.state;
  const decision = pendingFor(journal.state, seat);
  if (decision?.turn !== turn) return null;
  switch (awaitsDelivery(journal.state, game, decision)) {
    case 'clock': {
      const deadline = drawnAt + decision.allowance;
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
  least: number = TAKE_BACK_TIME,
): null {
  const deadline = journal.now + least;
  if (clock === null || clock.expiresAt >= deadline) return null;
  return journal.write({ type: 'clock_set', turn, seat, deadline, why });
}
