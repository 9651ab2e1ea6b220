/** The part of a player's stats that is about their own skill. */
import type { Trait } from '../../analysis/habits.js';
import type { Progress } from '../../analysis/progress.js';
import { type Block, type Button, bold, lines, type Text, text } from '../../chat/card.js';
import type { Rating } from '../../practice/glicko.js';
import type { Theme } from '../../practice/puzzle.js';
import { practiceButtonId } from '../ids/practice-ids.js';
import { REMEDIES } from '../review/takeaways.js';
import { counted, money } from '../words.js';
import { ratingWords } from './solution.js';

export interface Skill extends Progress {
  /** Null before a first rated puzzle. */
  readonly puzzles: { readonly rating: Rating; readonly tried: number; readonly solved: number } | null;
}

/** The puzzles that ask for what each habit lacks. */
const THEME_FOR: Readonly<Record<Trait, Theme>> = {
  timedOut: 'mistakes',
  tookLoss: 'mistakes',
  declinedProfit: 'answer',
  soldEarly: 'answer',
  passed: 'colors',
  timid: 'size',
  longShot: 'reading',
  generous: 'price',
  oneForOne: 'price',
};

const BARS = '▁▂▃▄▅▆▇█';

/** Stands in for the chart where there can be no picture, as in a terminal. */
function sparkline({ points }: Progress): string {
  const highest = Math.max(1, ...points.map(({ loss }) => loss));
  return points.map(({ loss }) => BARS.charAt(Math.round((loss / highest) * (BARS.length - 1)))).join('');
}

function lossLines(skill: Skill, charted: boolean): Text[] {
  const { points, before, habit } = skill;
  const last = points.at(-1);
  if (last === undefined) return [];
  const trend = before === null ? '' : `, against ${money(before)} before`;
  return [
    ['Lately you give up ', bold(money(last.running)), ` per unaided move${trend}.`],
    ...(charted || points.length < 2 ? [] : [`By game, lower is better: ${sparkline(skill)}`]),
    ...(habit === null ? [] : [[bold('Work on next: '), REMEDIES[habit]]]),
  ];
}

export function skillBlocks(skill: Skill, charted: boolean): Block[] {
  const { puzzles } = skill;
  const rating =
    puzzles &&
    `Puzzle rating ${ratingWords(puzzles.rating)}, with ${puzzles.solved} of ${counted(puzzles.tried, 'puzzle')} solved.`;
  const all = [...lossLines(skill, charted), ...(rating === null ? [] : [rating])];
  return all.length === 0
    ? [text('Make some moves with no help, and your progress will show here.')]
    : [lines([bold('Your progress')], ...all)];
}

export function practiseButton({ habit }: Skill): Button {
  const id = practiceButtonId('next', habit === null ? undefined : THEME_FOR[habit]);
  return { id, label: habit === null ? 'Practise' : 'Practise this', style: 'primary' };
}
