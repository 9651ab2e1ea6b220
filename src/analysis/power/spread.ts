/** How much an outcome varies: from the published figures, or from a pilot's games. */
import type { ColorCount } from '../../game/chips.js';
import { PUBLISHED_SURPLUS } from '../../game/published.js';
import { groupBy } from '../regression.js';
import type { Outcome } from '../study/plan.js';

export interface Spread {
  /** The standard deviation of one game. */
  readonly deviation: number;
  /** Between two games of one trio. Null where a pilot's trios played one game each. */
  readonly correlation: number | null;
}

/** Not published. A person's gain in one of the first paper's games correlates 0.14 with that in another. */
export const ASSUMED_CORRELATION = 0.15;
const PUBLISHED_GAMES = 48;

/** People took help with about half of their offers. How much they differ is not published, so this is `rehearse`'s guess. */
const UPTAKE = { rate: 0.5, personDeviation: 0.23, offers: 9 };

export function publishedSpread(measure: Outcome['measure'], colors: ColorCount): Spread {
  if (measure === 'surplus')
    return {
      deviation: PUBLISHED_SURPLUS.People[colors].error * Math.sqrt(PUBLISHED_GAMES),
      correlation: ASSUMED_CORRELATION,
    };
  const person = UPTAKE.personDeviation ** 2;
  const variance = person / 3 + (UPTAKE.rate * (1 - UPTAKE.rate) - person) / UPTAKE.offers;
  return { deviation: Math.sqrt(variance), correlation: person / 3 / variance };
}

export interface PilotGame {
  readonly trio: string;
  /** Games of one arm and mode, whose own mean is taken out, so that a real effect is not counted as noise. */
  readonly cell: string;
  readonly value: number;
}

export const FEWEST_PILOT_TRIOS = 10;

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Null for a pilot that is too small, or in which nothing varies. */
export function pilotSpread(games: readonly PilotGame[]): Spread | null {
  const cells = [...groupBy(games, ({ cell }) => cell).values()].filter(({ length }) => length > 1);
  const residuals = cells.flatMap((cell) => {
    const mean = sum(cell.map(({ value }) => value)) / cell.length;
    // Bessel's correction, for the mean that each cell spent.
    return cell.map(({ trio, value }) => ({
      trio,
      value: (value - mean) * Math.sqrt(cell.length / (cell.length - 1)),
    }));
  });
  const trios = [...groupBy(residuals, ({ trio }) => trio).values()].map((own) => own.map(({ value }) => value));
  const squares = sum(residuals.map(({ value }) => value ** 2));
  if (trios.length < FEWEST_PILOT_TRIOS || squares < 1e-12) return null;
  const variance = squares / residuals.length;
  const pairs = sum(trios.map(({ length }) => length * (length - 1)));
  const covariance = (sum(trios.map((own) => sum(own) ** 2)) - squares) / pairs;
  const correlation = pairs === 0 ? null : Math.min(0.99, Math.max(0, covariance / variance));
  return { deviation: Math.sqrt(variance), correlation };
}
