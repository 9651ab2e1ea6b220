import { HOUR, SECOND } from '../base/time.js';
import type { Move } from '../game/offer.js';
import type { Shown, TableJournal } from './commands.js';
import { delegateMoveTime, isWatched } from './delay.js';
import { allowanceFor } from './evolve.js';
import { lobbyExpiry } from './lobby.js';
import { idleMove, makeMove } from './moves.js';
import { offersHelp } from './options.js';
import {
  controllerOf,
  type Decision,
  type Game,
  optionsAt,
  pendingDecisions,
  pendingFor,
  type Table,
} from './state.js';

const MISSES_ALLOWED = 2;
/** A click made just in time takes a moment to reach us. */
const GRACE = 2 * SECOND;
const TAKE_BACK_TIME = 10 * SECOND;

type Step = { readonly at: number; readonly run: (journal: TableJournal) => void };

function timeOut(journal: TableJournal, game: Game, decision: Decision): void {
  if (game.chairs[decision.seat].misses + 1 >= MISSES_ALLOWED) {
    journal.write({ type: 'went_away', seat: decision.seat, why: 'missed' });
  }
  makeMove(journal, decision, idleMove(decision), 'timeout');
}

/** When the decision's time is up, whoever holds it. */
export function expiryOf({ clock, latest }: Decision): number {
  return clock?.expiresAt ?? latest;
}

/** After an outage the time starts afresh, or in a slow game lasts at least an hour more. */
function downtimeStep({ options }: Table, decision: Decision, awakeSince: number): Step | null {
  const { turn, seat, clock, runningSince } = decision;
  const fresh = Math.min(allowanceFor(options, decision.kind), HOUR);
  if ((clock?.setAt ?? runningSince) >= awakeSince || expiryOf(decision) >= awakeSince + fresh) return null;
  const run: Step['run'] = (journal) =>
    journal.write({ type: 'clock_set', turn, seat, deadline: journal.now + fresh, why: 'downtime' });
  return { at: awakeSince, run };
}

/** Its card notified nobody. Time cannot run out until the player has been told, which starts their clock afresh. */
export function awaitsNotice({ delivery }: Decision): boolean {
  return delivery?.route === 'quiet';
}

function playerStep({ options }: Table, game: Game, decision: Decision): Step | null {
  const { turn, seat, kind } = decision;
  const expiresAt = expiryOf(decision);
  if (options.remind && !decision.reminded) {
    const at = expiresAt - allowanceFor(options, kind) / 4;
    return { at, run: (journal) => journal.write({ type: 'reminded', turn, seat }) };
  }
  if (awaitsNotice(decision)) return null;
  return { at: expiresAt + GRACE, run: (journal) => timeOut(journal, game, decision) };
}

/**
 * The time by which a Delegate must move, or null where nobody is watching. Any later, and the turn would last longer
 * than a person's can, which would show who delegated.
 */
export function delegateDeadline(table: Table, game: Game, decision: Decision): number | null {
  const applies =
    isWatched(table, game) && offersHelp(optionsAt(table, decision.seat).mode, 'delegate') && table.pausedAt === null;
  return applies ? expiryOf(decision) : null;
}

function delegateStep(table: Table, game: Game, decision: Decision, since: number): Step | null {
  const move = decision.advice?.thought.choice.move;
  const deadline = delegateDeadline(table, game, decision);
  const moveAt = (at: number, chosen: Move): Step => ({
    at,
    run: (journal) => makeMove(journal, decision, chosen, 'delegate'),
  });
  // A model is cut off at the deadline, and a search takes its place. If even that is late, the Delegate sits the move out.
  if (move === undefined) return deadline === null ? null : moveAt(deadline + GRACE, idleMove(decision));
  if (table.options.vetoMs > 0 && decision.veto === null) return deadline === null ? null : moveAt(deadline, move);
  const wanted = Math.max(delegateMoveTime(table, game, decision, since), decision.veto?.expiresAt ?? 0);
  return moveAt(Math.min(wanted, deadline ?? decision.clock?.expiresAt ?? wanted), move);
}

/** The next thing that time alone will do to a decision. Null while it waits for a delivery or a search. */
function nextStep(table: Table, game: Game, decision: Decision, awakeSince: number): Step | null {
  const actor = controllerOf(game, decision);
  if (actor === 'player')
    return decision.clock && (downtimeStep(table, decision, awakeSince) ?? playerStep(table, game, decision));
  const since = Math.max(decision.runningSince, awakeSince);
  if (actor === 'delegate')
    return downtimeStep(table, decision, awakeSince) ?? delegateStep(table, game, decision, since);
  const { emptySeat, botPauseMs } = table.options;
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
  const notified = awaitsNotice(decision) && route !== 'quiet';
  switch (awaitsDelivery(journal.state, game, decision) ?? (notified ? 'clock' : null)) {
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

/** Moves a decision's deadline, if this one is later. */
export function extendTo(journal: TableJournal, decision: Decision, deadline: number, why: 'host' | 'took_back'): null {
  const { turn, seat } = decision;
  return deadline > expiryOf(decision) ? journal.write({ type: 'clock_set', turn, seat, deadline, why }) : null;
}

/** The moment that a decision's time is counted from: now, or where a pause stopped it. */
export function stoppedAt({ state, now }: TableJournal, { openedAt, delivery }: Decision): number {
  return Math.max(state.pausedAt ?? now, delivery?.at ?? openedAt);
}

/** Leaves a player who has taken a decision back at least `least` on a running clock. It does so once a decision. */
export function grantTime(journal: TableJournal, decision: Decision, least: number): null {
  if (decision.clock === null || decision.extended) return null;
  return extendTo(journal, decision, stoppedAt(journal, decision) + least, 'took_back');
}

/** Where others can time the turn there is no extra time, since only someone who had delegated could have had it. */
export function takeBack(journal: TableJournal, game: Game, decision: Decision): null {
  return isWatched(journal.state, game) ? null : grantTime(journal, decision, TAKE_BACK_TIME);
}
