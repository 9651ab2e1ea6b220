import type { Company, Leaderboard, PastGame, Standing, Stats } from '../../analysis/stats.js';
import {
  type Attachment,
  type Block,
  bold,
  buttons,
  type Card,
  lines,
  note,
  type Text,
  text,
} from '../../chat/card.js';
import { practiseButton, type Skill, skillBlocks } from '../practice/progress.js';
import { clipped, counted, percent, signedMoney } from '../words.js';
import { leaderboardButton } from './replies.js';

const COMPANIES: readonly Company[] = ['people', 'bots'];
const TOP = 5;

function tallyBlocks({ tallies }: Stats, company: Company): Block[] {
  const tally = tallies[company];
  if (tally === null) return [];
  const score = tally.score === null ? '' : `Score ${percent(tally.score)} · `;
  return [
    lines(
      [bold(`With ${company}: ${counted(tally.games, 'game')}`)],
      `${score}average ${signedMoney(tally.meanGain)} · best ${signedMoney(tally.bestGain)}`,
    ),
  ];
}

function gameLine({ endedAt, company, gain, scaledSurplus }: PastGame): Text {
  const share = scaledSurplus === null ? '' : `, table ${percent(scaledSurplus)}`;
  return [`${signedMoney(gain)} with ${company}${share} · `, { time: endedAt, span: 'far' }];
}

function historyBlocks(stats: Stats): Block[] {
  const { recent } = stats;
  if (recent.length === 0) return [text('You have no finished casual game yet. Try ', { code: '/chips play' }, '.')];
  return [
    ...COMPANIES.flatMap((company) => tallyBlocks(stats, company)),
    lines([bold('Latest games')], ...recent.map(gameLine)),
  ];
}

function whereYouStand({ person, tallies }: Stats, board: Leaderboard): string {
  if (!board.optedIn.includes(person))
    return 'You are not on the leaderboard. Joining shows your name, score and number of games.';
  const most = Math.max(...COMPANIES.map((company) => tallies[company]?.games ?? 0));
  if (most >= board.leastGames) return 'You are on the leaderboard.';
  return `You have joined the leaderboard, and will appear after ${counted(board.leastGames - most, 'more game')}.`;
}

export interface StatsView {
  readonly stats: Stats;
  readonly skill: Skill;
  readonly chart: Attachment | null;
  readonly leaderboard: Leaderboard;
}

/** Private. */
export function statsCard({ stats, skill, chart, leaderboard }: StatsView, nameOf: (person: string) => string): Card {
  const line = ({ person, rank, score, games }: Standing): Text => {
    const own = person === stats.person;
    // A number and a full stop would be renumbered as a list on Discord.
    const words = `#${rank} ${own ? 'You' : clipped(nameOf(person), 24)} · ${percent(score)} in ${games} games`;
    return own ? [bold(words)] : words;
  };
  const boards = COMPANIES.filter((company) => leaderboard[company].length > 0).map((company) => {
    const shown = leaderboard[company].filter(({ person }, place) => place < TOP || person === stats.person);
    return lines([bold(`Leaderboard with ${company}`)], ...shown.map(line));
  });
  return {
    title: 'Your stats',
    blocks: [
      ...skillBlocks(skill, chart !== null),
      ...historyBlocks(stats),
      { kind: 'divider' },
      ...boards,
      text(whereYouStand(stats, leaderboard)),
      note(
        'Score is what you gained, over your share of what your deals made possible. ' +
          `A place takes ${leaderboard.leastGames} games. Class and daily games do not count.`,
      ),
      ...buttons(practiseButton(skill), leaderboardButton(leaderboard.optedIn.includes(stats.person))),
    ],
    ...(chart && { files: [chart] }),
  };
}
