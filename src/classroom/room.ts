/** A class as the whole room may see it, on a projector. It holds no name, value or mode, and nothing of who has answered. */
import { STANDARD_RULES } from '../game/rule-set.js';
import type { Table } from '../table/state.js';
import { joinedCount, type Phase, phaseOf } from './desk.js';
import type { Classroom } from './state.js';
import { chartAudience } from './views.js';

export interface RoomView {
  readonly title: string;
  readonly phase: Phase;
  readonly joined: number;
  readonly games: number;
  readonly finishAt: number | null;
  /** The latest game at each table, by its number. `played` counts turns. */
  readonly tables: readonly { number: number; position: number; played: number; turns: number }[];
  readonly hasDebrief: boolean;
}

/** The room sees the slides when the channel would see the charts. */
export function roomMaySeeDebrief(classroom: Classroom): boolean {
  const played = [...classroom.tables.values()].some(({ end }) => end !== null);
  return played && classroom.end?.why !== 'cancelled' && chartAudience(classroom, false).kind === 'channel';
}

/** `states` holds the games that are under way. */
export function roomView(classroom: Classroom, states: ReadonlyMap<string, Table>): RoomView {
  const all = [...classroom.tables.values()];
  const newest = new Map(all.flatMap(({ id, people }) => people.map((person) => [person, id] as const)));
  const tables = all
    .filter(({ id, people, end }) => end === null || people.every((person) => newest.get(person) === id))
    .map(({ id, number, position, end }) => {
      const state = states.get(id);
      const { turns } = state?.rules ?? STANDARD_RULES;
      return { number, position, turns, played: end === null ? (state?.game?.turns.length ?? 0) : turns };
    });
  return {
    title: classroom.protocol.title,
    phase: phaseOf(classroom),
    joined: joinedCount(classroom),
    games: classroom.protocol.modes.length,
    finishAt: classroom.finishAt,
    tables: tables.sort((a, b) => a.number - b.number),
    hasDebrief: roomMaySeeDebrief(classroom),
  };
}
