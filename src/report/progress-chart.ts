/** A player's gain given up per unaided move, game by game. */
import { GAMES_AVERAGED, type ProgressPoint } from '../analysis/progress.js';
import type { Cents } from '../game/chips.js';
import { dollars } from './format.js';
import { html } from './markup.js';
import { PALETTE } from './palette.js';
import { box, type Picture, PNG_WIDTH, pngOf, textAt } from './svg.js';

const MARGIN = 18;
const PLOT = { left: 66, right: PNG_WIDTH - MARGIN, top: 92, bottom: 262 };
const HEIGHT = 316;
const AXIS_TEXT = { size: 14, color: PALETTE.muted };
/** The steps between grid lines to choose from, in cents. */
const GRID_STEPS = [5, 10, 25, 50, 100, 250, 500, 1000];
const MOST_GRID_STEPS = 4;
const MOST_LABELS = 10;

export function progressChart(points: readonly ProgressPoint[]): Picture {
  const highest = Math.max(20, ...points.map(({ loss }) => loss));
  const step = GRID_STEPS.find((each) => highest / each <= MOST_GRID_STEPS) ?? highest;
  const steps = Math.ceil(highest / step);
  const y = (cents: Cents): number => PLOT.bottom - (cents / (steps * step)) * (PLOT.bottom - PLOT.top);
  const x = (at: number): number => PLOT.left + ((at + 0.5) / points.length) * (PLOT.right - PLOT.left);
  const grid = Array.from({ length: steps + 1 }, (_, line) => line * step).flatMap((cents) => [
    box(PLOT.left, PLOT.right, y(cents) - 0.5, y(cents) + 0.5, cents === 0 ? PALETTE.muted : PALETTE.grid),
    textAt(PLOT.left - 8, y(cents), dollars(cents), { ...AXIS_TEXT, anchor: 'end' }),
  ]);
  const every = Math.ceil(points.length / MOST_LABELS);
  const games = points.flatMap(({ loss }, at) => [
    html`<circle cx="${x(at)}" cy="${y(loss)}" r="4.5" fill="${PALETTE.warm}"/>`,
    ...((at + 1) % every === 0
      ? [textAt(x(at), PLOT.bottom + 16, String(at + 1), { ...AXIS_TEXT, anchor: 'middle' })]
      : []),
  ]);
  // The line begins with its first whole run of games. Before that, one bad first game would draw a steady improvement.
  const line = points.map(({ running }, at) => `${x(at)},${y(running)}`).slice(GAMES_AVERAGED - 1);
  const key = line.length > 1 ? `The line averages ${GAMES_AVERAGED} games.` : 'Each dot is a game.';
  const shapes = [
    textAt(MARGIN, 28, 'Gain given up per unaided move', { size: 22, bold: true }),
    textAt(MARGIN, 56, `Lower is better. ${key}`, {
      size: 16,
      color: PALETTE.muted,
    }),
    ...grid,
    ...games,
    html`<polyline points="${line.join(' ')}" fill="none" stroke="${PALETTE.main}" stroke-width="3" stroke-linejoin="round"/>`,
    textAt((PLOT.left + PLOT.right) / 2, PLOT.bottom + 38, 'Your games, oldest first', {
      ...AXIS_TEXT,
      anchor: 'middle',
    }),
  ];
  const figures = points.map(({ loss }) => dollars(loss)).join(', ');
  return {
    bytes: pngOf(shapes, HEIGHT),
    alt: `Chart of gain given up per unaided move. By game, oldest first: ${figures}.`,
  };
}
