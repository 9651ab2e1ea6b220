/** All the work that may leave the main thread. Heavy modules load only in the thread that needs them. */

import { type GradedMove, type GradeQuestion, gradeMove } from '../agents/grade.js';
import { cluedReadsOf } from '../agents/reasons/clues.js';
import { think } from '../agents/think.js';
import type { CluedRead, Question, Thought } from '../agents/thought.js';
import type { Dataset, Logs } from '../analysis/dataset.js';
import type { ProgressPoint } from '../analysis/progress.js';
import type { StudentSummary } from '../analysis/student-summary.js';
import type { Attachment } from '../chat/card.js';
import type { Cents } from '../game/chips.js';
import type { Deal } from '../game/deal.js';
import type { Rules } from '../game/rule-set.js';
import type { Turn } from '../game/rules.js';
import type { DailyDraw } from '../practice/daily.js';
import type { PuzzleOrder } from '../practice/generate.js';
import type { Puzzle } from '../practice/puzzle.js';
import type { Debrief } from '../report/debrief.js';
import type { RosterFile, RosterReading } from '../roster/read-roster.js';
import type { Replay, Replayed } from './replay.js';

interface Signatures {
  think: [Question, Thought];
  reads: [Question, CluedRead[]];
  grade: [GradeQuestion, GradedMove];
  replay: [Replay, Replayed];
  chart: [{ deal: Deal; turns: readonly Turn[]; rules: Rules }, Attachment];
  puzzle: [PuzzleOrder, Puzzle];
  /** What the planner gains on a day's deal. */
  daily: [{ draw: DailyDraw; effort: number }, Cents];
  progress: [readonly ProgressPoint[], Attachment];
  debrief: [Dataset, Debrief];
  studentPage: [StudentSummary, string];
  /** A class's whole bundle, as a zip file. */
  archive: [{ dataset: Dataset; logs: Logs }, Uint8Array];
  roster: [RosterFile, RosterReading];
}

export type TaskName = keyof Signatures;
export type TaskInput<N extends TaskName> = Signatures[N][0];
export type TaskOutput<N extends TaskName> = Signatures[N][1];

const TASKS: { readonly [N in TaskName]: (input: TaskInput<N>) => Promise<TaskOutput<N>> } = {
  think: async (question) => think(question),
  reads: async (question) => cluedReadsOf(question),
  grade: async (question) => gradeMove(question),
  replay: async (input) => (await import('./replay.js')).replayDeal(input),
  async chart({ deal, turns, rules }) {
    const { bytes, alt } = (await import('../report/game-chart.js')).gameChart(deal, turns, rules);
    return { name: 'game.png', bytes, alt };
  },
  puzzle: async (order) => (await import('../practice/generate.js')).generatePuzzle(order),
  daily: async (input) => (await import('../practice/daily.js')).plannerGainOn(input),
  progress: async (points) => ({
    name: 'progress.png',
    ...(await import('../report/progress-chart.js')).progressChart(points),
  }),
  debrief: async (dataset) => (await import('../report/debrief.js')).debriefOf(dataset),
  studentPage: async (summary) => (await import('../report/student-page.js')).studentPage(summary),
  archive: async ({ dataset, logs }) => (await import('./bundle.js')).archiveOf(dataset, logs),
  roster: async (file) => (await import('../roster/read-roster.js')).readRoster(file),
};

export function runTask<N extends TaskName>({ name, input }: { name: N; input: TaskInput<N> }): Promise<TaskOutput<N>> {
  return TASKS[name](input);
}
