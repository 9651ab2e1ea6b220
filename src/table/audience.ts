/** When a table speaks in public. `views.ts` decides what each reader is shown, and this file whether anything is. */
import { type Game, pendingDecisions, type Table } from './state.js';

/** A table under aliases has no thread, as whoever wrote in it would give themselves away. */
export function isPublic(table: Table): boolean {
  return table.venue.place !== null && !table.options.aliases;
}

/**
 * A beacon is a post in the thread that mentions every player, with a "Show my card" button. Once anyone at the table
 * cannot be reached in private, one is due in each phase that has a person in it. That holds whoever has already moved
 * or delegated, so a beacon gives nothing away.
 */
export function isBeaconDue(table: Table, game: Game): boolean {
  const kind = game.offer === null ? 'offer' : 'answer';
  const phase = game.decisions.filter(
    (each) => each.turn === game.turns.length && each.kind === kind && each.made?.actor !== 'forced',
  );
  const seated = phase.some(({ seat }) => game.chairs[seat].person !== null && game.chairs[seat].away === null);
  return table.end === null && seated && game.chairs.some((chair) => chair.unreachable && chair.away === null);
}

/** A slow game's beacon is repeated whoever is late, or it would show that the late player is the one without DMs. */
export function isBeaconReminderDue(table: Table): boolean {
  return table.options.pace === 'slow' && pendingDecisions(table).some((each) => each.reminded);
}
