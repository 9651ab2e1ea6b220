import { expect, it } from 'vitest';
import { reviewOf } from '../../src/analysis/review.js';
import { leaderboardOf, statsOf } from '../../src/analysis/stats.js';
import { type Card, spansOf } from '../../src/chat/card.js';
import { SEATS } from '../../src/game/seat.js';
import { reviewCards } from '../../src/screens/review/review.js';
import { statsCard } from '../../src/screens/review/stats.js';
import { answered, DEAL, lot, scripted, thoughtOf } from '../analysis/scripted-game.js';
import { casualGame, simulatedClass } from '../analysis/simulated-class.js';

const NAMES = ['Otter', 'Heron', 'Lynx'] as const;
const NO_SKILL = { skill: { points: [], before: null, habit: null, puzzles: null }, chart: null };

function wordsOf({ title, blocks }: Card) {
  const texts = blocks.map((block) => ('text' in block ? spansOf(block.text) : []));
  return [
    title,
    ...texts.map((spans) => spans.map((span) => (typeof span === 'string' ? span : Object.values(span)[0])).join('')),
  ].join('\n');
}

const read = (table, seat) => reviewCards(reviewOf(table, seat), NAMES).map(wordsOf);

it('gives the move, the best move and the difference, and keeps hindsight for a card of its own', () => {
  const [small, big] = [{ offer: lot('1 green for 1 red') }, { offer: lot('7 green for 10 red') }];
  const table = scripted([
    { ...small, partner: 1, decisions: { 0: { appraisal: thoughtOf([big, 300], [small, 198]) } } },
  ]);
  const [moves, hindsight] = read(table, 0);
  expect(moves).toContain('Turn 1 · 🔶 Mistake\nYou offered 1 🟢 green for 1 🔴 red (+$0.40). Heron took it.');
  expect(moves).toContain('Turn 1: offering 1 green for 1 red gave up about $1.00.');
  expect(moves + hindsight.split('For next time')[1]).not.toContain('7 green for 10 red');
  const [unhidden, lessons] = reviewCards({ ...reviewOf(table, 0), costliest: [] }, NAMES).map(wordsOf);
  expect(unhidden).toContain('Best: 7 green for 10 red (+$1.00, 60% chance). Worth about $1.00 more.');
  expect(moves).not.toContain('$0.20');
  expect(hindsight).toContain('Heron: +$0.30\n🔴 red $0.20');
  expect(hindsight).toContain('Together you made $0.70 of a possible $9.40: 7% of the optimum.');
  expect(lessons).toMatch(/For next time\n💡 Trade bigger.*7 green for 10 red.*$/);
});

it('never faults a move that was the AI’s own advice', () => {
  const [small, big] = [{ offer: lot('1 green for 1 red') }, { offer: lot('7 green for 10 red') }];
  const advice = { thought: thoughtOf([small, 200]), words: null, wording: false };
  const decision = { adviceAsked: true, advice, appraisal: thoughtOf([big, 300], [small, 200]) };
  expect(read(scripted([{ ...small, partner: 1, decisions: { 0: decision } }]), 0)[0]).toContain('Turn 1 · ✅ Good');
});

it('tells a player what their own Delegate did, without a grade', () => {
  const table = scripted([
    { offer: lot('3 green for 4 red'), partner: 1, decisions: { 1: answered(true, 'delegate') } },
  ]);
  expect(read(table, 1)[0]).toContain(
    'Turn 1 · Delegated\nYour Delegate accepted Otter’s 3 🟢 green for your 4 🔴 red (+$0.70).',
  );
  expect(read(table, 0).join()).not.toMatch(/delegat/i);
});

it('says when moves are still being weighed, and when a deal had nothing in it', () => {
  const [moves, hindsight] = read(scripted([{ offer: null, partner: null }], {}, [DEAL[0], DEAL[0], DEAL[0]]), 0);
  expect(moves).toContain('still being weighed');
  expect(hindsight).toContain('no trade could help');
});

it('fits a card and ends with a lesson, for every seat of an unruly class with the longest names', {
  tags: 'slow',
}, () => {
  const plan = {
    players: 20,
    protocol: { colors: 4 },
    standIns: 1,
    earlyEnds: 1,
    timeouts: 0.1,
    effort: 0.02,
  } as const;
  const long = ['W'.repeat(22), 'X'.repeat(22), 'Y'.repeat(22)] as const;
  const tables = [...simulatedClass(plan).dataset.tables, casualGame(1, ['a'], {}, { endsAt: 0 }).table];
  for (const cards of tables.flatMap((table) => SEATS.map((seat) => reviewCards(reviewOf(table, seat), long)))) {
    for (const words of cards.map(wordsOf)) {
      expect(words.length).toBeLessThan(3500);
      expect(words).not.toMatch(/NaN|undefined|null|Turn \d:$/m);
    }
    expect(wordsOf(cards.at(-1))).toMatch(/For next time(\n💡 .+){1,2}$/);
  }
});

it('invites a newcomer to play, and says what joining the leaderboard shows', () => {
  const card = statsCard({ ...NO_SKILL, stats: statsOf([], 'a'), leaderboard: leaderboardOf([], []) }, String);
  expect(wordsOf(card)).toMatch(/no finished casual game yet[\s\S]*Joining shows your name/);
  expect(card.blocks.at(-1)).toMatchObject({ buttons: [{ label: 'Practise' }, { label: 'Join the leaderboard' }] });
});

it('shows the top five and the reader’s own place, with each name on one short line', () => {
  const people = Array.from({ length: 300 }, (_, index) => ({
    person: `p${index}`,
    rank: index + 1,
    score: 1,
    games: 5,
  }));
  const board = { people, bots: [], leastGames: 5, optedIn: ['p200'] };
  const words = wordsOf(
    statsCard({ ...NO_SKILL, stats: statsOf([], 'p200'), leaderboard: board }, () => `a\n#1 ${'b'.repeat(500)}`),
  );
  expect(words.match(/^#\d+/gm)).toEqual(['#1', '#2', '#3', '#4', '#5', '#201']);
  expect(words.length).toBeLessThan(1000);
});
