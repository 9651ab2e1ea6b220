import { SECOND } from '../base/time.js';
import { SEATS, type Seat } from '../game/seat.js';
import { grantTime } from './clock.js';
import type { ClassOrder, Refusal, TableJournal } from './commands.js';
import { type Game, pendingDecisions, pendingFor, seatOf, type Table } from './state.js';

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
  return pending && grantTime(journal, pending, 'took_back', BREATHING_TIME);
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

function carryOut(journal: TableJournal, game: Game, order: ClassOrder): void {
  const { pausedAt } = journal.state;
  const running = pendingDecisions(journal.state).flatMap((each) => (each.clock ? [[each, each.clock] as const] : []));
  const seat = 'person' in order ? seatOf(game, order.person) : null;
  switch (order.kind) {
    case 'pause':
      if (pausedAt === null) journal.write({ type: 'paused' });
      return;
    case 'resume':
      if (pausedAt === null) return;
      journal.write({ type: 'resumed' });
      for (const [decision, clock] of running) {
        const left = clock.expiresAt - Math.max(pausedAt, decision.delivery?.at ?? 0);
        grantTime(journal, decision, 'host', Math.max(left, BREATHING_TIME));
      }
      return;
    case 'extend':
      for (const [decision, clock] of running)
        grantTime(journal, decision, 'host', clock.expiresAt + order.ms - journal.now);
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

/** Orders are numbered, so one that is sent twice is carried out once. */
export function obey(journal: TableJournal, game: Game, number: number, order: ClassOrder): null {
  if (number <= journal.state.obeyed || journal.state.end !== null) return null;
  journal.write({ type: 'obeyed', order: number });
  carryOut(journal, game, order);
  return null;
}
