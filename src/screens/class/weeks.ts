/** A course from week to week, for its host and for each student. */
import type { Change, Week } from '../../analysis/weeks.js';
import { type Block, bold, type Card, lines, note, type Text, text } from '../../chat/card.js';
import type { PuzzleResult } from '../../classroom/homework-state.js';
import { clipped, counted, money, percent } from '../words.js';
import { CLASSES_SHOWN } from './course.js';

export interface WeekRow {
  readonly title: string;
  readonly againstBots: boolean;
  readonly work:
    | { readonly kind: 'games'; readonly week: Week }
    | { readonly kind: 'puzzles'; readonly results: readonly PuzzleResult[] }
    /** The reader may not see it yet. */
    | { readonly kind: 'hidden' };
}

const TERMS =
  'Score is what was gained, over a fair share of what the deals made possible. “Given up” is the expected gain lost ' +
  'on each move made with no help, as the planner judges it, so less is better. Opponents and the help on offer ' +
  'differ from class to class, and either can move these figures.';

function figures({ work, againstBots }: WeekRow, forHost: boolean): string {
  switch (work.kind) {
    case 'hidden':
      return 'The results are not out yet.';
    case 'puzzles':
      return `${work.results.filter(({ solved }) => solved).length} of ${counted(work.results.length, 'puzzle')} solved`;
    case 'games': {
      const { people, seats, score, lossPerMove } = work.week;
      if (seats === 0) return 'No game was played to its end.';
      return [
        `${forHost ? counted(people, 'student') : counted(seats, 'game')}${againstBots ? ' against bots' : ''}`,
        ...(score === null ? [] : [`score ${percent(score)}`]),
        ...(lossPerMove === null ? [] : [`given up ${money(lossPerMove)} a move`]),
      ].join(' · ');
    }
  }
}

function weekBlock(rows: readonly WeekRow[], forHost: boolean): Block {
  const earlier = rows.length - CLASSES_SHOWN;
  return lines(
    ...(earlier > 0 ? [`${counted(earlier, 'earlier class is', 'earlier classes are')} not shown.`] : []),
    ...rows.slice(-CLASSES_SHOWN).map((row): Text => [bold(clipped(row.title, 24)), `\n${figures(row, forHost)}`]),
  );
}

export function hostWeeksCard(
  course: string,
  rows: readonly WeekRow[],
  change: (Change & { readonly from: string; readonly to: string }) | null,
  hostPlayed: boolean,
): Card {
  const compared =
    change &&
    `Of the ${counted(change.people, 'student')} who made unaided moves ` +
      `in both “${clipped(change.from, 24)}” and “${clipped(change.to, 24)}”, ` +
      `${change.improved} gave up less in the later one. By chance alone about half would.`;
  return {
    title: `Week by week: ${course}`,
    blocks: [
      weekBlock(rows, true),
      ...(compared ? [text(compared)] : []),
      note(TERMS, hostPlayed ? ' Those you played with are left out.' : ''),
    ],
  };
}

export function ownWeeksCard(course: string, rows: readonly WeekRow[]): Card {
  return {
    title: `Your course: ${course}`,
    blocks:
      rows.length === 0
        ? [text('You have not played in it yet.')]
        : [weekBlock(rows, false), note(`${TERMS} Over so few games, luck can too.`)],
  };
}
