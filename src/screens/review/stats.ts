import type { Company, Leaderboard, PastGame, Standing, Stats } from '../../analysis/stats.js';
import { type Block, type Button, bold, buttons, type Card, lines, note, type Text, text } from '../../chat/card.js';
import { clipped, counted, percent, signedMoney } from '../words.js';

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
  const { recent, play } = stats;
  if (recent.length === 0) return [text('You have no finished games yet. Try ', { code: '/chips play' }, '.')];
  return [
    ...COMPANIES.flatMap((company) => tallyBlocks(stats, company)),
    ...(play.judged === 0 ? [] : [text(`Best or good moves: ${play.sound} of your ${play.judged}.`)]),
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

/** Private. `toggle` joins or leaves the leaderboard. */
export function statsCard(
  stats: Stats,
  leaderboard: Leaderboard,
  nameOf: (person: string) => string,
  toggle: Button,
): Card {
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
      ...historyBlocks(stats),
      { kind: 'divider' },
      ...boards,
      text(whereYouStand(stats, leaderboard)),
      note(
        'Score is what you gained, over your share of what your deals made possible. ' +
          `A place takes ${leaderboard.leastGames} games. Class games do not count.`,
      ),
      ...buttons(toggle),
    ],
  };
}
