/** How a student's grade for decisions was reached. */
import { type Block, bold, lines, note } from '../../chat/card.js';
import type { DecisionGrade, Part } from '../../classroom/decision-grade.js';
import type { Mark } from '../../classroom/events.js';
import { counted } from '../words.js';

export interface GradeView {
  readonly parts: DecisionGrade;
  /** What the gradebook gets. Homework that is unfinished earns only its share of the score. */
  readonly grade: number;
}

function marked(mark: Mark, count: number): string {
  if (mark === 'blunder') return counted(count, 'big miss', 'big misses');
  return mark === 'best' || mark === 'good' || mark === 'missed' ? `${count} ${mark}` : counted(count, mark);
}

function tenths(score: number): string {
  return (Math.round(score * 10) / 10).toFixed(1);
}

function partLine(name: string, part: Part | null): string[] {
  if (part === null) return [];
  const moves = part.counts.map(({ mark, points, count }) => `${marked(mark, count)} (${points})`);
  return [`${name} ${tenths(part.mean)}: ${moves.join(', ')}`];
}

export function gradeBlocks({ parts, grade }: GradeView): Block[] {
  const { games, offers, answers, score } = parts;
  const halves = offers && answers ? ' Offers and answers count half each.' : '';
  const share =
    tenths(score) === tenths(grade) ? '' : ` That gives ${tenths(score)}, times the share of the work that you did.`;
  return [
    lines(
      [bold(`Your grade: ${tenths(grade)} out of 10`)],
      ...partLine('Offers', offers),
      ...partLine('Answers', answers),
    ),
    note(`From your ${counted(games, 'game')} with no AI. Each move earns the points in brackets.${halves}${share}`),
  ];
}
