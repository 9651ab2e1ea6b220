/** How play changes from one class of a course to the next. */
import type { Cents } from '../game/chips.js';
import { SEATS } from '../game/seat.js';
import { dealOf } from '../table/views.js';
import type { EndedTable } from './dataset.js';
import { gameRowOf } from './games.js';
import { lossOf } from './habits.js';
import { parsOf } from './par.js';
import { unaidedMoves } from './progress.js';
import { groupBy } from './regression.js';

/** One person's part in one game. */
export interface PlayedSeat {
  readonly person: string;
  readonly gain: Cents;
  readonly par: Cents;
  readonly unaidedMoves: number;
  readonly unaidedLoss: Cents;
}

export interface Week {
  readonly people: number;
  readonly seats: number;
  /** Gain over par, as in `/chips stats`. Null if the deals had nothing in them. */
  readonly score: number | null;
  /** Expected gain given up per move made with no help. Null with no such move. */
  readonly lossPerMove: Cents | null;
}

/** Only whole games count, and only for those whom no stand-in replaced. */
export function playedSeats(table: EndedTable): PlayedSeat[] {
  const { game } = table;
  const { gains, optimum, completed } = gameRowOf(table);
  const pars = parsOf(dealOf(game), optimum);
  return SEATS.flatMap((seat) => {
    const { person } = game.chairs[seat];
    const replaced = game.decisions.some((each) => each.seat === seat && each.made?.actor === 'stand_in');
    if (person === null || replaced || !completed) return [];
    const moves = unaidedMoves(table, seat);
    return [{ person, gain: gains[seat], par: pars[seat], unaidedMoves: moves.length, unaidedLoss: lossOf(moves) }];
  });
}

export function weekOf(seats: readonly PlayedSeat[]): Week {
  const total = (field: Exclude<keyof PlayedSeat, 'person'>): number =>
    seats.reduce((sum, each) => sum + each[field], 0);
  return {
    people: new Set(seats.map(({ person }) => person)).size,
    seats: seats.length,
    score: total('par') === 0 ? null : total('gain') / total('par'),
    lossPerMove: total('unaidedMoves') === 0 ? null : total('unaidedLoss') / total('unaidedMoves'),
  };
}

export interface Change {
  /** Those who made unaided moves in both classes, and those of them who gave up less per move in the later. */
  readonly people: number;
  readonly improved: number;
}

/** Each person against themselves, so that who attended does not pass for a change in play. */
export function changeBetween(earlier: readonly PlayedSeat[], later: readonly PlayedSeat[]): Change {
  const before = groupBy(earlier, ({ person }) => person);
  const changes = [...groupBy(later, ({ person }) => person)].flatMap(([person, seats]) => {
    const [then, now] = [weekOf(before.get(person) ?? []).lossPerMove, weekOf(seats).lossPerMove];
    return then === null || now === null ? [] : [now - then];
  });
  return { people: changes.length, improved: changes.filter((change) => change < 0).length };
}
