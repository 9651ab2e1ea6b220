import { SECOND } from '../base/time.js';
import { SEATS, type Seat } from '../game/seat.js';
import { expiryOf, extendTo, grantTime, stoppedAt } from './clock.js';
import type { ClassOrder, Refusal, TableJournal } from './commands.js';
import { allowanceFor } from './evolve.js';
import { controllerOf, type Decision, type Game, pendingDecisions, pendingFor, seatOf, type Table } from './state.js';

/** The least time that a player has after a pause, or on coming back. */
const BREATHING_TIME = 20 * SECOND;

export function goAway(journal: TableJournal, game: Game, seat: Seat, why: 'left' | 'removed'): null {
  const { away } = game.chairs[seat];
  return away === why || away === 'removed' ? null : journal.write({ type: 'went_away', seat, why });
}

export function comeBack(journal: TableJournal, game: Game, seat: Seat): Refusal | null {
  if (game.chairs[seat].away === null) return { kind: 'notAway' };
  journal.write({ type: 'came_back', seat });
  const pending = pendingFor(journal.state, seat);
  if (pending === null) return null;
  const { pausedAt, options } = journal.state;
  return grantTime(journal, pending, pausedAt === null ? BREATHING_TIME : allowanceFor(options, pending.kind));
}

/** A bot's seat that has made no choice yet. */
export function freeSeat({ game, end }: Table): Seat | null {
  if (game === null || end !== null) return null;
  const moved = (seat: Seat): boolean =>
    game.decisions.some((each) => each.seat === seat && each.made?.actor === 'bot');
  return SEATS.find((seat) => game.chairs[seat].person === null && !moved(seat)) ?? null;
}

export function seatLateArrival(journal: TableJournal, person: string): Refusal | null {
  if (seatOf(journal.state.game, person) !== null) return null;
  const seat = freeSeat(journal.state);
  return seat === null ? { kind: 'noFreeSeat' } : journal.write({ type: 'seated', seat, person });
}

function resume(journal: TableJournal, running: readonly Decision[]): void {
  const left = running.map((decision) => [decision, expiryOf(decision) - stoppedAt(journal, decision)] as const);
  journal.write({ type: 'resumed' });
  for (const [decision, ms] of left) extendTo(journal, decision, journal.now + Math.max(ms, BREATHING_TIME), 'host');
}

function carryOut(journal: TableJournal, game: Game, order: ClassOrder): void {
  const { pausedAt } = journal.state;
  const running = pendingDecisions(journal.state).filter(
    (each) => each.clock !== null || controllerOf(game, each) === 'delegate',
  );
  const seat = 'person' in order ? seatOf(game, order.person) : null;
  switch (order.kind) {
    case 'pause':
      if (pausedAt === null) journal.write({ type: 'paused' });
      return;
    case 'resume':
      if (pausedAt !== null) resume(journal, running);
      return;
    case 'extend':
      for (const decision of running) extendTo(journal, decision, expiryOf(decision) + order.ms, 'host');
      return;
    case 'close':
      journal.write({ type: 'closed', why: order.why });
      return;
    case 'away':
      if (seat !== null) goAway(journal, game, seat, order.why);
      return;
    case 'back':
      if (seat !== null) comeBack(journal, game, seat);
      return;
  }
}

/** A class numbers what it tells its tables, such as to pause. One that arrives twice is carried out once. */
export function obey(journal: TableJournal, game: Game, number: number, order: ClassOrder): null {
  if (number <= journal.state.obeyed || journal.state.end !== null) return null;
  journal.write({ type: 'obeyed', order: number });
  carryOut(journal, game, order);
  return null;
}
