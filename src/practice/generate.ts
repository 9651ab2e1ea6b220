/** Makes a puzzle from a game between simulated people. */
import { judge } from '../agents/judge.js';
import { think } from '../agents/think.js';
import type { Thought } from '../agents/thought.js';
import { type Player, playMatch } from '../arena/match.js';
import { seeded, seedFrom, shuffled } from '../base/random.js';
import type { Cents } from '../game/chips.js';
import { type Move, sameMove } from '../game/offer.js';
import { bySeat } from '../game/seat.js';
import type { SeatView } from '../game/view.js';
import type { GeneratedTheme, Puzzle } from './puzzle.js';
import { draftFor } from './themes.js';

const COLORS = 3;
/** A position is kept only if the obvious move gives up this much. */
export const LEAST_LOSS: Cents = 40;
/** Most positions make no puzzle, so each is first searched with this share of the budget. */
const GLANCE = 0.1;
/** Only a guard against searching for ever. */
const MOST_GAMES = 200;

export interface PuzzleOrder {
  readonly theme: GeneratedTheme;
  readonly seed: number;
}

/** What each seat knew at each of its decisions, after the opening turn. */
async function viewsOf(seed: number, game: number): Promise<SeatView[]> {
  const views: SeatView[] = [];
  const move: Player['move'] = (view, luck) => {
    if (view.turns.length > 0) views.push(view);
    return think({ policy: 'human-like', style: 'balanced', view, seed: luck }).choice.move;
  };
  await playMatch(
    bySeat(() => ({ name: 'person', move })),
    COLORS,
    seed,
    game,
  );
  return views;
}

/** A puzzle asks for the player's own gain, so it is judged in the competitive style. */
function puzzleAt(view: SeatView, { theme, seed }: PuzzleOrder, effort: number): Puzzle | null {
  const question = { view, style: 'competitive', seed } as const;
  const search = (consider: readonly Move[] = [], seen: SeatView = view): Thought =>
    think({ ...question, policy: 'planner', view: seen, consider, effort });
  // The trap is the order's, or the kind that is easier to find would crowd out the other.
  const greedyTrap = seeded(seedFrom(seed, theme))() < 0.5;
  const draft = draftFor(theme, { view, greedyTrap, random: seeded(seedFrom(seed, JSON.stringify(view))), search });
  const judgement = draft && judge(search([draft.obvious]), draft.obvious);
  if (draft === null || judgement === null || judgement.loss < LEAST_LOSS) return null;
  const best = judgement.best.move;
  const offered = draft.choices.some((move) => sameMove(move, best));
  return offered ? { theme, question, choices: draft.choices, best, tempting: draft.obvious } : null;
}

/** The same order always gives the same puzzle. */
export async function generatePuzzle(order: PuzzleOrder): Promise<Puzzle> {
  const { theme, seed } = order;
  const random = seeded(seed);
  for (let game = 0; game < MOST_GAMES; game += 1) {
    const views = (await viewsOf(seed, game)).filter(({ offer }) => (offer !== undefined) === (theme === 'answer'));
    for (const view of shuffled(random, views)) {
      const puzzle = puzzleAt(view, order, GLANCE) && puzzleAt(view, order, 1);
      if (puzzle !== null) return puzzle;
    }
  }
  throw new Error(`No position suited the theme ${theme}.`);
}
