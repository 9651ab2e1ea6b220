import type { Cents } from '../game/chips.js';
import type { Deal } from '../game/deal.js';
import { STANDARD_RULES } from '../game/rule-set.js';
import type { Turn } from '../game/rules.js';
import { type Score, scoreGame, totalGain } from '../game/score.js';
import { type BySeat, SEATS, seatLetter } from '../game/seat.js';
import { count, dollars, listOf, percent, signedDollars } from './format.js';
import { blocksOf, runningGains } from './gain-blocks.js';
import { PALETTE, SEAT_TONES } from './palette.js';
import type { Picture } from './png.js';
import { type Layer, pngOf, textAt } from './vega-png.js';

const FRAME = { height: 250, padding: { top: 132, right: 18, bottom: 54, left: 66 } };
const LEFT = 18 - FRAME.padding.left;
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

function legendOf(gains: BySeat<Cents>): Layer[] {
  return SEATS.flatMap((seat): Layer[] => {
    const [x, y] = [LEFT + 14 + seat * 150, -40];
    const { fill, text } = SEAT_TONES[seat];
    return [
      { data: { values: [{}] }, mark: { type: 'circle', x, y, size: 800, color: fill, opacity: 1 } },
      textAt(x, y, seatLetter(seat), { size: 16, bold: true, color: text, align: 'center' }),
      textAt(x + 21, y, signedDollars(gains[seat]), { size: 19, bold: true }),
    ];
  });
}

function plotOf(running: readonly BySeat<Cents>[], optimum: Cents): Layer[] {
  const blocks = blocksOf(running);
  const ends = blocks.map((block) => block.to);
  const [low, high] = [Math.min(0, ...ends), Math.max(100, optimum, ...ends)];
  // The room above the line holds its label.
  const domain = [low * 1.05, high + (high - low) * 0.1] as [number, number];
  const perCent = FRAME.height / (domain[1] - domain[0]);
  const x = {
    field: 'turn',
    type: 'ordinal' as const,
    scale: {
      domain: Array.from({ length: STANDARD_RULES.turns }, (_, index) => index + 1),
      paddingInner: 0.16,
      paddingOuter: 0.08,
    },
    axis: { title: null, labelAngle: 0, labelPadding: 7 },
  };
  const labelExpr = "format(datum.value / 100, '$~f')";
  const axis = { title: null, tickCount: 4, tickMinStep: 100, labelExpr, labelPadding: 8 };
  const y = (field: string) => ({ field, type: 'quantitative', scale: { domain, nice: false }, axis }) as const;
  const tone = (field: string) => ({ field, type: 'nominal', scale: null }) as const;
  const values = blocks.map((block) => ({ ...block, ...SEAT_TONES[block.seat], letter: seatLetter(block.seat) }));
  const roomy = values.filter(({ from, to }) => Math.abs(to - from) * perCent >= LETTER_ROOM);
  // Where somebody lost, the others' blocks can rise through the line. Its label then moves above them.
  const covered = blocks.some(({ turn, to }) => turn <= 4 && to > optimum);
  const label = `Possible${covered ? ' (dashed line)' : ''}: ${dollars(optimum)}`;
  return [
    {
      data: { values },
      mark: { type: 'bar', stroke: PALETTE.paper, strokeWidth: 1 },
      encoding: { x, y: y('from'), y2: { field: 'to' }, color: tone('fill') },
    },
    {
      data: { values: roomy.map((block) => ({ ...block, middle: (block.from + block.to) / 2 })) },
      mark: { type: 'text', fontSize: 14, fontWeight: 700 },
      encoding: { x, y: y('middle'), text: { field: 'letter' }, color: tone('text') },
    },
    { data: { values: [{ at: 0 }] }, mark: { type: 'rule', color: PALETTE.muted }, encoding: { y: y('at') } },
    {
      data: { values: [{ at: optimum }] },
      mark: { type: 'rule', color: PALETTE.ink, strokeWidth: 2, strokeDash: [6, 4] },
      encoding: { y: y('at') },
    },
    textAt(2, (domain[1] - (covered ? high : optimum)) * perCent - 13, label, { size: 15, bold: true }),
  ];
}

/** The picture for a game's reveal. It is made from the deal and the public turns alone, so it cannot show use of AI. */
export async function gameChart(deal: Deal, turns: readonly Turn[]): Promise<Picture> {
  const score = scoreGame(deal, turns, STANDARD_RULES);
  const [title, subtitle] = headlineOf(score);
  const early = turns.length < STANDARD_RULES.turns ? ` (ended after ${count(turns.length, 'turn')})` : '';
  const layers = [
    ...plotOf(runningGains(deal, turns), score.optimum),
    textAt(LEFT, -104, title, { size: 24, bold: true }),
    textAt(LEFT, -76, subtitle, { size: 16, color: PALETTE.muted }),
    ...legendOf(score.gains),
    textAt(198, FRAME.height + 38, `Gain so far, by turn${early}`, { size: 14, color: PALETTE.muted, align: 'center' }),
  ];
  const seats = listOf(SEATS.map((seat) => `${seatLetter(seat)} ${signedDollars(score.gains[seat])}`));
  const alt = `Chart of each seat’s gain, turn by turn${early}. ${title}. ${subtitle}. Final gains: ${seats}.`;
  return { bytes: await pngOf(layers, FRAME), alt };
}
