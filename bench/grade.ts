/**
 * How well the grade for decisions separates simulated players of known skill: `npx tsx bench/grade.ts [GAMES]`.
 * A player's skill is the share of their moves that the planner makes. `human-like` makes the rest.
 */
import { gradeMove } from '../src/agents/grade.js';
import { think } from '../src/agents/think.js';
import { type Player, playMatch } from '../src/arena/match.js';
import { pick, seeded } from '../src/base/random.js';
import { gradeFromMarks } from '../src/classroom/decision-grade.js';
import type { Mark } from '../src/classroom/events.js';
import { STANDARD_RULES } from '../src/game/rule-set.js';
import { scoreGame } from '../src/game/score.js';
import { bySeat, SEATS } from '../src/game/seat.js';

const SKILLS = [0, 0.5, 1];
const DRAWS = 20_000;

interface Played {
  readonly skill: number;
  readonly offers: Mark[];
  readonly answers: Mark[];
  readonly gain: number;
  readonly optimum: number;
  readonly matesSkill: number;
}

const random = seeded(2026);

async function play(game: number): Promise<Played[]> {
  const seats = bySeat(() => ({ skill: pick(random, SKILLS), offers: [] as Mark[], answers: [] as Mark[] }));
  const move: Player['move'] = (view, seed) => {
    const { skill, offers, answers } = seats[view.seat];
    const policy = random() < skill ? 'planner' : 'human-like';
    const made = think({ policy, style: 'balanced', view, seed, effort: 0.15 }).choice.move;
    (view.offer ? answers : offers).push(gradeMove({ view, move: made, style: 'balanced', seed: seed + 1 }).grade);
    return made;
  };
  const { deal, turns } = await playMatch(
    bySeat(() => ({ name: 'mixed', move })),
    3,
    2026,
    game,
  );
  const { gains, optimum } = scoreGame(deal, turns, STANDARD_RULES);
  const total = seats.reduce((sum, { skill }) => sum + skill, 0);
  return SEATS.map((seat) => ({ ...seats[seat], gain: gains[seat], optimum, matesSkill: total - seats[seat].skill }));
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function correlation(xs: readonly number[], ys: readonly number[]): number {
  const covariance = (a: readonly number[], b: readonly number[]): number =>
    mean(a.map((value, index) => value * b[index])) - mean(a) * mean(b);
  return covariance(xs, ys) / Math.sqrt(covariance(xs, xs) * covariance(ys, ys));
}

const played: Played[] = [];
for (let game = 0; game < Number(process.argv[2] ?? 150); game += 1) played.push(...(await play(game)));
const bySkill = new Map(SKILLS.map((skill) => [skill, played.filter((each) => each.skill === skill)]));

const MEASURES: Record<string, (games: readonly Played[]) => number> = {
  decisions: (games) => gradeFromMarks(games)?.score ?? 0,
  gain: (games) => mean(games.map(({ gain }) => gain)),
};

for (const [name, measure] of Object.entries(MEASURES)) {
  const means = new Map(SKILLS.map((skill) => [skill, measure(bySkill.get(skill) ?? [])]));
  const luck = played.map((each) => measure([each]) - (means.get(each.skill) ?? 0));
  const movedBy = (key: 'optimum' | 'matesSkill'): string =>
    correlation(
      luck,
      played.map((each) => each[key]),
    ).toFixed(2);
  console.log(`${name}: means by skill ${[...means.values()].map((value) => value.toFixed(1)).join(', ')}`);
  console.log(
    `  correlation with the deal's optimum ${movedBy('optimum')}, with table-mates' skill ${movedBy('matesSkill')}`,
  );
  for (const games of [1, 2, 3, 4, 6]) {
    const student = (skill: number): number =>
      measure(Array.from({ length: games }, () => pick(random, bySkill.get(skill) ?? [])));
    // A tie counts as half.
    const wins = Array.from({ length: DRAWS }, () => (1 + Math.sign(student(0.5) - student(0))) / 2);
    console.log(`  ${games} games: skill 0.5 is ranked above skill 0 in ${(100 * mean(wins)).toFixed(0)}% of pairs`);
  }
}
