/** How the class bargained. Only regret looks at private answers, and only where enough people gave them. */
import { amountOf, type Cents } from '../../game/chips.js';
import { type Offer, responderGain } from '../../game/offer.js';
import { ableToPay, proposerOf } from '../../game/rules.js';
import { holdingsIn } from '../../game/view.js';
import { type Game, viewAt } from '../../table/state.js';
import type { DecisionRow } from '../decisions.js';
import { type Clustered, type Estimate, shareOf } from '../estimate.js';
import type { GameRow } from '../games.js';
import { REGRET_TYPES, type Regret, type RegretType, regretsOf } from '../regret.js';
import { isAnonymous } from './anonymity.js';
import type { Keyed } from './ranking.js';

const SIZES = ['tiny', 'small', 'medium', 'large'] as const;
const RATIOS = ['fewer', 'equal', 'more'] as const;
const SPLITS = ['proposer', 'even', 'partner', 'loss'] as const;
const STAKES = ['nothing', 'little', 'some', 'much'] as const;
export type Size = (typeof SIZES)[number];
export type Ratio = (typeof RATIOS)[number];
export type Split = (typeof SPLITS)[number];
export type Stake = (typeof STAKES)[number];

export interface Bargaining {
  readonly sizes: readonly Keyed<Size>[];
  readonly ratios: readonly Keyed<Ratio>[];
  /** Of trades: who took over 60% of the joint gain. */
  readonly splits: readonly Keyed<Split>[];
  /** The share of offers that became trades, by the most that either responder stood to gain. */
  readonly acceptance: readonly Keyed<Stake>[];
  readonly traded: Estimate;
  /** The share of offers that asked for a colour which the proposer valued above the one that they gave. */
  readonly revealing: Estimate;
}

type OfferRow = DecisionRow & { readonly offer: Offer };

function sharesOf<T extends Clustered, K>(rows: readonly T[], keys: readonly K[], keyOf: (row: T) => K): Keyed<K>[] {
  return keys.map((key) => ({ key, figure: shareOf(rows, (row) => keyOf(row) === key) }));
}

function sizeOf({ offer: { give } }: OfferRow): Size {
  return give.count <= 2 ? 'tiny' : give.count <= 5 ? 'small' : give.count <= 9 ? 'medium' : 'large';
}

function ratioOf({ offer: { give, get } }: OfferRow): Ratio {
  return give.count < get.count ? 'fewer' : give.count === get.count ? 'equal' : 'more';
}

function splitOf({ proposerGain, jointGain }: OfferRow): Split {
  const own = proposerGain ?? 0;
  if (own < 0 || own > jointGain) return 'loss';
  return own * 5 > jointGain * 3 ? 'proposer' : own * 5 < jointGain * 2 ? 'partner' : 'even';
}

function stakeOf(row: OfferRow): Stake {
  const { game } = row.game.table;
  const able = ableToPay(holdingsIn(viewAt(game, row)), row.seat, row.offer);
  const best: Cents = Math.max(0, ...able.map((seat) => responderGain(row.offer, game.chairs[seat].values)));
  return best === 0 ? 'nothing' : best <= 50 ? 'little' : best <= 100 ? 'some' : 'much';
}

/** A delegate's offers count as its person's, so that no count here tells how many were delegated. */
export function bargainingOf(chosen: readonly DecisionRow[]): Bargaining {
  const offers = chosen.filter((row): row is OfferRow => row.kind === 'offer' && row.offer !== null);
  const trades = offers.filter((row) => row.traded);
  const staked = offers.map((row) => ({ cluster: row.cluster, traded: row.traded, stake: stakeOf(row) }));
  return {
    sizes: sharesOf(offers, SIZES, sizeOf),
    ratios: sharesOf(offers, RATIOS, ratioOf),
    splits: sharesOf(trades, SPLITS, splitOf),
    acceptance: STAKES.map((key) => ({
      key,
      figure: shareOf(staked, (row) => (row.stake === key ? row.traded : null)),
    })),
    traded: shareOf(offers, (row) => row.traded),
    revealing: shareOf(offers, ({ game, seat, offer }) => {
      const { values } = game.table.game.chairs[seat];
      return amountOf(values, offer.get.color) > amountOf(values, offer.give.color);
    }),
  };
}

export interface Regrets {
  readonly rows: readonly Keyed<RegretType>[];
  /** Only moves that the whole table saw were classed, and a timeout counts as the decline that it looked like. */
  readonly publicOnly: boolean;
}

/** When a trade happens, the other responder's answer stays hidden, unless all could see that they could not pay. */
function withoutHiddenAnswers(game: Game): Game {
  const decisions = game.decisions.filter(({ turn, seat, made }) => {
    const partner = game.turns[turn]?.partner ?? null;
    return partner === null || seat === partner || seat === proposerOf(turn) || made?.actor === 'forced';
  });
  return { ...game, decisions };
}

export function regretSharesOf(games: readonly GameRow[]): Regrets {
  const classed = (view: (game: Game) => Game): (Regret & Clustered & { readonly person: string | null })[] =>
    games.flatMap(({ table: { game }, cluster }) =>
      regretsOf(view(game))
        .filter(({ actor }) => actor !== 'bot' && actor !== 'stand_in')
        .map((regret) => ({ ...regret, cluster, person: game.chairs[regret.seat].person })),
    );
  const all = classed((game) => game).filter(({ actor }) => actor !== 'timeout');
  const publicOnly = !isAnonymous(all, ({ type }) => type === 'unforced');
  const rows = publicOnly ? classed(withoutHiddenAnswers) : all;
  return { rows: sharesOf(rows, REGRET_TYPES, ({ type }) => type), publicOnly };
}
