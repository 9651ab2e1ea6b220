import type { Cents } from '../game/chips.js';
import type { Deal } from '../game/deal.js';
import type { Rules } from '../game/rule-set.js';
import type { Turn } from '../game/rules.js';
import { type Score, scoreGame, totalGain } from '../game/score.js';
import { type BySeat, SEATS, seatLetter } from '../game/seat.js';
import { count, dollars, listOf, percent, signedDollars } from './format.js';
import { blocksOf, runningGains } from './gain-blocks.js';
import { html, type Markup } from './markup.js';
import { PALETTE, SEAT_TONES } from './palette.js';
import { box, type Picture, PNG_WIDTH, pngOf, textAt } from './svg.js';

const MARGIN = 18;
const PLOT = { left: 66, right: PNG_WIDTH - MARGIN, top: 132, bottom: 382 };
const HEIGHT = 436;
const AXIS_TEXT = { size: 14, color: PALETTE.muted };
/** The steps between grid lines to choose from, in cents. */
const GRID_STEPS = [100, 200, 500, 1000, 2000, 5000];
const MOST_GRID_LINES = 6;
/** The least height of a block, in pixels, that can hold its seat's letter. */
const LETTER_ROOM = 17;

function headlineOf({ gains, optimum, scaledSurplus }: Score): [string, string] {
  const total = totalGain(gains);
  if (scaledSurplus === null)
    return ['This deal had nothing to gain', 'No trade could help one without hurting another'];
  if (total < 0) return [`The table lost ${dollars(-total)}`, `It could have gained ${dollars(optimum)}`];
  const beyond = scaledSurplus > 1 ? ', as somebody took a loss' : ' together';
  return [`${percent(scaledSurplus)} of what was possible`, `${dollars(total)} of ${dollars(optimum)}${beyond}`];
}

function legendOf(gains: BySeat<Cents>): Markup[] {
  return SEATS.flatMap((seat) => {
    const [x, y] = [MARGIN + 14 + seat * 150, 92];
    const { fill, text } = SEAT_TONES[seat];
    return [
      html`<circle cx="${x}" cy="${y}" r="14" fill="${fill}"/>`,
      textAt(x, y, seatLetter(seat), { size: 16, bold: true, color: text, anchor: 'middle' }),
      textAt(x + 21, y, signedDollars(gains[seat]), { size: 19, bold: true }),
    ];
  });
}

function gridOf(low: Cents, high: Cents, y: (cents: Cents) => number): Markup[] {
  const step = GRID_STEPS.find((each) => (high - low) / each < MOST_GRID_LINES) ?? high;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step).flatMap(
    (at) => [
      box(PLOT.left, PLOT.right, y(at) - 0.5, y(at) + 0.5, PALETTE.grid),
      textAt(PLOT.left - 8, y(at), dollars(at).replace('.00', ''), { ...AXIS_TEXT, anchor: 'end' }),
    ],
  );
}

function plotOf(running: readonly BySeat<Cents>[], optimum: Cents, columns: number): Markup[] {
  const blocks = blocksOf(running);
  const ends = blocks.map((block) => block.to);
  const [low, high] = [Math.min(0, ...ends), Math.max(100, optimum, ...ends)];
  // The room above the optimum's line holds its label.
  const [floor, ceiling] = [low * 1.05, high + (high - low) * 0.1];
  const y = (cents: Cents): number => PLOT.bottom - ((cents - floor) / (ceiling - floor)) * (PLOT.bottom - PLOT.top);
  const pitch = (PLOT.right - PLOT.left) / columns;
  const x = (turn: number): number => PLOT.left + (turn - 0.5) * pitch;
  const stacks = blocks.flatMap(({ turn, seat, from, to }) => {
    const { fill, text } = SEAT_TONES[seat];
    const [top, bottom] = [y(Math.max(from, to)), y(Math.min(from, to))];
    const block = box(x(turn) - 0.41 * pitch, x(turn) + 0.41 * pitch, top + 0.5, bottom - 0.5, fill);
    const letter = textAt(x(turn), (top + bottom) / 2, seatLetter(seat), {
      size: 14,
      bold: true,
      color: text,
      anchor: 'middle',
    });
    return bottom - top >= LETTER_ROOM ? [block, letter] : [block];
  });
  // Where somebody lost, the others' blocks can rise through the line. Its label then moves above them.
  const covered = blocks.some(({ turn, to }) => turn < columns / 2 && to > optimum);
  const label = `Possible${covered ? ' (dashed line)' : ''}: ${dollars(optimum)}`;
  return [
    ...gridOf(floor, ceiling, y),
    ...stacks,
    ...Array.from({ length: columns }, (_, at) =>
      textAt(x(at + 1), PLOT.bottom + 14, String(at + 1), { ...AXIS_TEXT, anchor: 'middle' }),
    ),
    box(PLOT.left, PLOT.right, y(0) - 0.5, y(0) + 0.5, PALETTE.muted),
    html`<path d="M${PLOT.left} ${y(optimum)}H${PLOT.right}" stroke="${PALETTE.ink}" stroke-width="2" stroke-dasharray="6 4"/>`,
    textAt(PLOT.left + 2, y(covered ? high : optimum) - 13, label, { size: 15, bold: true }),
  ];
}

/** The picture for a game's reveal. It is made from the deal and the public turns alone, so it cannot show use of AI. */
export function gameChart(deal: Deal, turns: readonly Turn[], rules: Rules): Picture {
  const score = scoreGame(deal, turns, rules);
  const [title, subtitle] = headlineOf(score);
  const early = turns.length < rules.turns ? ` (ended after ${count(turns.length, 'turn')})` : '';
  const shapes = [
    ...plotOf(runningGains(deal, turns, rules), score.optimum, rules.turns),
    textAt(MARGIN, 28, title, { size: 24, bold: true }),
    textAt(MARGIN, 56, subtitle, { size: 16, color: PALETTE.muted }),
    ...legendOf(score.gains),
    textAt((PLOT.left + PLOT.right) / 2, PLOT.bottom + 38, `Gain so far, by turn${early}`, {
      ...AXIS_TEXT,
      anchor: 'middle',
    }),
  ];
  const seats = listOf(SEATS.map((seat) => `${seatLetter(seat)} ${signedDollars(score.gains[seat])}`));
  const alt = `Chart of each seat’s gain, turn by turn${early}. ${title}. ${subtitle}. Final gains: ${seats}.`;
  return { bytes: pngOf(shapes, HEIGHT), alt };
}
