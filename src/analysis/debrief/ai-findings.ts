/** Every figure on use of AI, and for each that is left out, the reason. */
import { offersHelp } from '../../table/options.js';
import type { AiMode } from '../effects.js';
import type { Rows } from '../rows.js';
import { FEWEST_FOR_GAINS, FEWEST_IN_POOL, peopleIn } from './anonymity.js';
import {
  type ByKind,
  type Filter,
  filterOf,
  type Overrides,
  overridesAreAnonymous,
  overridesOf,
  type PrivateFigure,
  poolable,
  uptakeOf,
} from './assistance.js';
import { type Authorship, authorshipOf } from './authorship.js';
import { type Spillover, spilloverOf, spilloverPool } from './spillover.js';

export type PrivateTopic = 'market' | 'overrides' | 'uptake' | 'filter' | 'spillover';

/**
 * `fewPeople` and `hostPlayed` follow from who sat where, which is public. `oneSided` is the same whether few used the
 * AI or nearly all did. `unjudged` and `vague` are given only once the privacy rules have been met.
 */
export type Omission =
  | { readonly why: 'fewPeople' | 'hostPlayed'; readonly least: number }
  | { readonly why: 'oneSided' | 'unjudged' | 'vague' };

export interface AiFindings {
  /** Only of the modes in which people had to ask for help. */
  readonly uptake: ByKind<readonly PrivateFigure<AiMode>[]>;
  readonly filter: Filter;
  readonly overrides: Overrides | null;
  readonly authorship: Authorship;
  readonly spillover: Spillover;
  readonly omissions: readonly (Omission & { readonly topic: PrivateTopic })[];
}

function anyShown(rows: readonly { readonly figure: unknown }[]): boolean {
  return rows.some(({ figure }) => figure !== null);
}

/** `pool` is `all` without the games that a playing host cannot export. */
export function aiFindingsOf(all: Rows, pool: Rows, modes: readonly AiMode[]): AiFindings {
  const unasked = (mode: AiMode): boolean =>
    offersHelp(mode, 'advisor') &&
    all.games.some((game) => game.mode === mode && game.table.options.advice === 'unasked');
  const asked = modes.filter((mode) => !unasked(mode));
  const chosen = pool.decisions.filter((row) => row.chosen);
  const everyUptake = uptakeOf(chosen, modes);
  const pooled = poolable(chosen, everyUptake);
  const ofAsked = (rows: readonly PrivateFigure<AiMode>[]): PrivateFigure<AiMode>[] =>
    rows.filter(({ key }) => asked.includes(key));
  const uptake = { offer: ofAsked(everyUptake.offer), answer: ofAsked(everyUptake.answer) };
  const [filter, overrides, authorship] = [filterOf(pooled), overridesOf(pooled), authorshipOf(pooled)];
  const spillover = spilloverOf(pool.seats, asked);

  // Every figure is built up from modes that have enough people by themselves.
  const players = ({ seats }: Rows): number => {
    const byMode = modes.map((mode) => seats.filter(({ game }) => game.mode === mode));
    return peopleIn(byMode.filter((some) => peopleIn(some) >= FEWEST_IN_POOL).flat());
  };
  const nonUserPool = ({ seats }: Rows): number =>
    Math.max(...asked.map((mode) => peopleIn(spilloverPool(seats, mode))));
  const reason = (least: number, size = players): Omission =>
    size(all) < least
      ? { why: 'fewPeople', least }
      : size(pool) < least
        ? { why: 'hostPlayed', least }
        : { why: 'oneSided' };
  const advises = modes.some((mode) => offersHelp(mode, 'advisor') || offersHelp(mode, 'coach'));
  const writes = advises || modes.includes('delegate');
  const coached = Object.values(filter.keptAfterCoach).map((figure) => ({ figure }));
  const missing: Readonly<Record<PrivateTopic, Omission | false>> = {
    market: writes && authorship.earned === null && reason(FEWEST_FOR_GAINS),
    overrides:
      advises && overrides === null && (overridesAreAnonymous(pooled) ? { why: 'unjudged' } : reason(FEWEST_IN_POOL)),
    uptake: asked.length > 0 && !anyShown([...uptake.offer, ...uptake.answer]) && reason(FEWEST_IN_POOL),
    filter: advises && !anyShown([...filter.advised, ...coached]) && reason(FEWEST_IN_POOL),
    spillover:
      asked.length > 0 &&
      spillover.rows.length === 0 &&
      (spillover.vague ? { why: 'vague' } : reason(FEWEST_FOR_GAINS, nonUserPool)),
  };
  const omissions = (Object.keys(missing) as PrivateTopic[]).flatMap((topic) => {
    const omission = missing[topic];
    return omission ? [{ topic, ...omission }] : [];
  });
  return { uptake, filter, overrides, authorship, spillover, omissions };
}
