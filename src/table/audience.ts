/** When a table speaks in public. `views.ts` decides what each reader is shown, and this file whether anything is. */
import { SECOND } from '../base/time.js';
import { expiryOf } from './clock.js';
import { allowanceFor } from './evolve.js';
import { type Decision, type Game, pendingDecisions, type Table } from './state.js';

/** A clock starts a moment after its decision opens, and a click made just in time takes a moment to reach us. */
const OVERDUE_MARGIN = 4 * SECOND;

/** A table under aliases has no thread, as whoever wrote in it would give themselves away. A browser shows a board instead. */
export function isPublic(table: Table): boolean {
  return table.venue.place !== null && table.venue.platform !== 'web' && !table.options.aliases;
}

/** Everyone to whom the rules give a move in this phase of the turn, whether they have made it, delegated it or not. */
export function peopleToMove(table: Table, game: Game): string[] {
  const kind = game.offer === null ? 'offer' : 'answer';
  return (table.end === null ? game.decisions : [])
    .filter((each) => each.turn === game.turns.length && each.kind === kind && each.made?.actor !== 'forced')
    .flatMap(({ seat }) => (game.chairs[seat].away === null ? (game.chairs[seat].person ?? []) : []));
}

/**
 * A beacon is a public post that mentions players, with a "Show my card" button. Once anyone at the table cannot be
 * reached in private, one is due in each phase that has a person in it, so a beacon gives nothing away.
 */
export function isBeaconDue(table: Table, game: Game): boolean {
  return peopleToMove(table, game).length > 0 && game.chairs.some((chair) => chair.unreachable && chair.away === null);
}

/**
 * From when a decision's failed or unnoticed card may change what others see. Any sooner would show that a person is
 * to move, since a Delegate needs no card. By now a whole clock has passed, and a Delegate would have moved.
 */
export function overdueAt(table: Table, decision: Decision, awakeSince: number): number | null {
  if (table.pausedAt !== null) return null;
  const usual = Math.max(decision.runningSince, awakeSince) + allowanceFor(table.options, decision.kind);
  return Math.max(usual, expiryOf(decision)) + OVERDUE_MARGIN;
}

/** A slow game's beacon is repeated whoever is late, or it would show that the late player is the one without DMs. */
export function isBeaconReminderDue(table: Table): boolean {
  return table.options.pace === 'slow' && pendingDecisions(table).some((each) => each.reminded);
}
