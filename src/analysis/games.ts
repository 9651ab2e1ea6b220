/** One flat row for each game. */
import { type Cents, type ColorCount, colorsOf } from '../game/chips.js';
import { scoreGame, totalGain } from '../game/score.js';
import type { BySeat } from '../game/seat.js';
import type { Mode } from '../table/options.js';
import { dealOf } from '../table/views.js';
import type { EndedTable } from './dataset.js';

export interface GameRow {
  readonly table: EndedTable;
  /** The class's trio, or else the table. */
  readonly cluster: string;
  /** Null outside a study with arms. */
  readonly arm: string | null;
  readonly mode: Mode;
  readonly colors: ColorCount;
  /** Each seat’s values, as in `50.90-50.20-50.50`. Tables that played the same deal have the same one. */
  readonly dealId: string;
  /** The game's place in its class's order. A casual game is 1. */
  readonly position: number;
  readonly gains: BySeat<Cents>;
  readonly totalGain: Cents;
  readonly optimum: Cents;
  readonly scaledSurplus: number | null;
  /** The scaled surplus of three agents of one kind on this deal. */
  readonly bayesianSurplus: number | null;
  readonly plannerSurplus: number | null;
  /** All nine turns were played. */
  readonly completed: boolean;
  readonly hadBot: boolean;
  /** Somebody was away for at least one move, which a stand-in made or passed. */
  readonly hadStandIn: boolean;
}

export function gameRowOf(table: EndedTable): GameRow {
  const { game, options, classLink } = table;
  const { gains, optimum, scaledSurplus } = scoreGame(dealOf(game), game.turns, game.rules);
  const replayed = (kind: 'bayesian' | 'planner'): number | null =>
    game.replay === null || optimum === 0 ? null : totalGain(game.replay[kind]) / optimum;
  return {
    table,
    cluster: classLink === null ? table.id : classLink.groupId,
    arm: classLink?.arm ?? null,
    mode: options.mode,
    colors: options.colors,
    dealId: game.chairs
      .map(({ values }) =>
        colorsOf(values)
          .map((color) => values[color])
          .join('.'),
      )
      .join('-'),
    position: classLink?.position ?? 1,
    gains,
    totalGain: totalGain(gains),
    optimum,
    scaledSurplus,
    bayesianSurplus: replayed('bayesian'),
    plannerSurplus: replayed('planner'),
    completed: table.end.why === 'finished',
    hadBot: game.chairs.some((chair) => chair.person === null),
    hadStandIn: game.decisions.some((decision) => decision.made?.actor === 'stand_in'),
  };
}
