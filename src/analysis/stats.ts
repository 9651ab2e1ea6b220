/** A person's record and the leaderboard. Class games are left out: a class reveals its own results, in its own time. */
import type { Cents } from '../game/chips.js';
import { dealOf } from '../table/views.js';
import type { EndedTable } from './dataset.js';
import { gameRowOf } from './games.js';
import { parsOf } from './par.js';
import { groupBy } from './regression.js';
import { type SeatRow, seatRowsOf } from './rows.js';

/** `bots`: a bot or another's stand-in moved at the table. */
export type Company = 'people' | 'bots';

export interface PastGame {
  readonly endedAt: number;
  readonly company: Company;
  readonly gain: Cents;
  readonly scaledSurplus: number | null;
}

export interface Tally {
  readonly games: number;
  readonly meanGain: Cents;
  readonly bestGain: Cents;
  /** Total gain over total par. Null if no deal had anything in it. */
  readonly score: number | null;
}

export interface Stats {
  readonly person: string;
  /** Null with no such game. */
  readonly tallies: Readonly<Record<Company, Tally | null>>;
  /** The newest first. */
  readonly recent: readonly PastGame[];
}

export interface Standing {
  readonly person: string;
  /** Scores that round to one percentage share a rank. */
  readonly rank: number;
  readonly score: number;
  readonly games: number;
}

/** It is the same whether a person or their Delegate moved. */
export interface Leaderboard extends Readonly<Record<Company, readonly Standing[]>> {
  readonly leastGames: number;
  readonly optedIn: readonly string[];
}

const LEAST_GAMES = 5;
const RECENT_GAMES = 5;

interface Result extends PastGame {
  readonly seat: SeatRow;
  readonly par: Cents;
  /** The gain without a stand-in's winnings, so that walking away neither hides a bad game nor buys a good one. */
  readonly earned: Cents;
}

function resultOf(seat: SeatRow, trio: readonly SeatRow[]): Result {
  const { table, optimum, scaledSurplus, hadBot } = seat.game;
  const stoodIn = (each: SeatRow): boolean => each.decisions.some((row) => row.actor === 'stand_in');
  const unearned = seat.decisions
    .filter((row) => row.actor === 'stand_in' && row.traded)
    .reduce((sum, row) => sum + ((row.kind === 'offer' ? row.proposerGain : row.responderGain) ?? 0), 0);
  return {
    seat,
    scaledSurplus,
    endedAt: table.end.at,
    company: hadBot || trio.some((each) => each !== seat && stoodIn(each)) ? 'bots' : 'people',
    gain: seat.gain,
    earned: seat.gain - unearned,
    par: parsOf(dealOf(table.game), optimum)[seat.seat],
  };
}

function resultsOf(tables: readonly EndedTable[], people: ReadonlySet<string | null>): Result[] {
  return tables
    .filter(({ kind, end }) => kind === 'casual' && end.why === 'finished')
    .filter(({ game }) => game.chairs.some((chair) => people.has(chair.person)))
    .flatMap((table) => {
      const trio = seatRowsOf(gameRowOf(table));
      return trio.filter((seat) => people.has(seat.person)).map((seat) => resultOf(seat, trio));
    });
}

function tallyOf(results: readonly Result[]): Tally | null {
  if (results.length === 0) return null;
  const total = (field: 'gain' | 'earned' | 'par'): Cents => results.reduce((sum, each) => sum + each[field], 0);
  return {
    games: results.length,
    meanGain: total('gain') / results.length,
    bestGain: results.reduce((best, each) => Math.max(best, each.gain), Number.NEGATIVE_INFINITY),
    score: total('par') === 0 ? null : total('earned') / total('par'),
  };
}

/** `also` are the same user's other ids, such as the one under which they play in the bot's DM. */
export function statsOf(tables: readonly EndedTable[], person: string, also: readonly string[] = []): Stats {
  const results = resultsOf(tables, new Set([person, ...also])).sort((a, b) => b.endedAt - a.endedAt);
  const among = (company: Company): Tally | null => tallyOf(results.filter((each) => each.company === company));
  return {
    person,
    tallies: { people: among('people'), bots: among('bots') },
    recent: results
      .slice(0, RECENT_GAMES)
      .map(({ endedAt, company, gain, scaledSurplus }) => ({ endedAt, company, gain, scaledSurplus })),
  };
}

function standingsOf(results: readonly Result[]): Standing[] {
  const scored = [...groupBy(results, (each) => each.seat.person)]
    .flatMap(([person, own]) => {
      const score = tallyOf(own)?.score ?? null;
      return person === null || score === null || own.length < LEAST_GAMES
        ? []
        : [{ person, score, games: own.length }];
    })
    .sort((a, b) => b.score - a.score);
  const standings: Standing[] = [];
  for (const level of groupBy(scored, ({ score }) => Math.round(score * 100)).values()) {
    standings.push(...level.map((each) => ({ ...each, rank: standings.length + 1 })));
  }
  return standings;
}

/** Pass only the tables of one server or workspace. */
export function leaderboardOf(tables: readonly EndedTable[], optedIn: readonly string[]): Leaderboard {
  const results = resultsOf(tables, new Set(optedIn));
  const among = (company: Company): Standing[] => standingsOf(results.filter((each) => each.company === company));
  return { people: among('people'), bots: among('bots'), leastGames: LEAST_GAMES, optedIn };
}
