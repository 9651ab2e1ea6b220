/** What people did with help. Each figure is null where `anonymity.ts` forbids it, so no wording further on can leak it. */
import type { DecisionRow, Reaction } from '../decisions.js';
import type { AiMode } from '../effects.js';
import { type Estimate, meanOf, shareOf } from '../estimate.js';
import { isAnonymous } from './anonymity.js';

export interface PrivateFigure<K> {
  readonly key: K;
  readonly figure: Estimate | null;
}

type Test = (row: DecisionRow) => boolean;
export type ByKind<T> = Readonly<Record<DecisionRow['kind'], T>>;

function anonymousShare(pool: readonly DecisionRow[], holds: Test): Estimate | null {
  return isAnonymous(pool, holds) ? shareOf(pool, holds) : null;
}

function byKind<T>(rows: readonly DecisionRow[], make: (rows: readonly DecisionRow[]) => T): ByKind<T> {
  const of = (kind: DecisionRow['kind']): T => make(rows.filter((row) => row.kind === kind));
  return { offer: of('offer'), answer: of('answer') };
}

function isAdvised({ help }: DecisionRow): boolean {
  return help === 'advisor' || help === 'advisor_unasked';
}

export function uptakeOf(chosen: readonly DecisionRow[], modes: readonly AiMode[]): ByKind<PrivateFigure<AiMode>[]> {
  return byKind(chosen, (rows) =>
    modes.map((key) => {
      const pool = rows.filter((row) => row.game.mode === key);
      return { key, figure: anonymousShare(pool, (row) => row.assisted) };
    }),
  );
}

/** Leaves out the modes whose uptake is withheld, which a figure pooled over modes would give away by subtraction. */
export function poolable(
  chosen: readonly DecisionRow[],
  uptake: ByKind<readonly PrivateFigure<AiMode>[]>,
): DecisionRow[] {
  return chosen.filter((row) => uptake[row.kind].some(({ key, figure }) => key === row.game.mode && figure !== null));
}

export interface Filter {
  /** What became of the Advisor's offers. Edited and ignored ones are one row where either is too rare to show. */
  readonly advised: readonly PrivateFigure<Reaction | 'changed'>[];
  readonly keptAfterCoach: ByKind<Estimate | null>;
}

/** A count of those who were helped is itself a figure on use, unless the help came unasked. */
function helpedPool(chosen: readonly DecisionRow[], helped: Test): readonly DecisionRow[] {
  const pool = chosen.filter(helped);
  const unasked = ({ help, game }: DecisionRow): boolean =>
    help === 'advisor_unasked' || (game.mode === 'advisor' && game.table.options.advice === 'unasked');
  return pool.every(unasked) || isAnonymous(chosen, helped) ? pool : [];
}

export function filterOf(chosen: readonly DecisionRow[]): Filter {
  const offers = chosen.filter((row) => row.kind === 'offer');
  const pool = helpedPool(offers, isAdvised);
  const share = (key: Reaction | 'changed'): PrivateFigure<typeof key> => ({
    key,
    figure: anonymousShare(pool, ({ reaction }) => (key === 'changed' ? reaction !== 'followed' : reaction === key)),
  });
  const apart = (['followed', 'edited', 'ignored'] as const).map(share);
  return {
    advised: apart.every(({ figure }) => figure !== null) ? apart : [share('followed'), share('changed')],
    keptAfterCoach: byKind(chosen, (rows) =>
      anonymousShare(
        helpedPool(rows, (row) => row.help === 'coach'),
        (row) => row.keptDraft === true,
      ),
    ),
  };
}

const OVERRIDE_KINDS = ['advisorOffer', 'otherOffer', 'answer'] as const;
/** `otherOffer` is the Coach's, or the Delegate's after a veto. */
export type OverrideKind = (typeof OVERRIDE_KINDS)[number];

/** In cents: the expected gain of the suggestion, less that of the move made. */
export interface Overrides {
  /** Over just the kinds that are shown, or over all where none is. */
  readonly cost: Estimate;
  readonly kinds: readonly { readonly key: OverrideKind; readonly figure: Estimate }[];
  /** Some overrides are left out because the judge had not got to them. */
  readonly unjudged: boolean;
}

function kindOf(row: DecisionRow): OverrideKind {
  return row.kind === 'answer' ? 'answer' : isAdvised(row) ? 'advisorOffer' : 'otherOffer';
}

/**
 * Both values come from the search that grades the move in the player's review. The review's loss is never below zero,
 * so its mean would be a finding even against an assistant no better than the class. This keeps the sign.
 */
export function overrideCostOf({ overrode, suggestionValue, finalValue }: DecisionRow): number | null {
  return overrode && suggestionValue !== null && finalValue !== null ? suggestionValue - finalValue : null;
}

export function overridesOf(chosen: readonly DecisionRow[]): Overrides | null {
  const pool = helpedPool(chosen, (row) => row.reaction !== null);
  const costOver = (keys: readonly OverrideKind[]): Estimate | null => {
    const cost = (row: DecisionRow): number | null => (keys.includes(kindOf(row)) ? overrideCostOf(row) : null);
    return isAnonymous(pool, (row) => cost(row) !== null) ? meanOf(pool, cost) : null;
  };
  const kinds = OVERRIDE_KINDS.flatMap((key) => {
    const figure = costOver([key]);
    return figure === null ? [] : [{ key, figure }];
  });
  // A total that held the withheld kinds too would give them away by subtraction.
  const cost = costOver(kinds.length > 0 ? kinds.map(({ key }) => key) : OVERRIDE_KINDS);
  return cost && { cost, kinds, unjudged: pool.some((row) => row.overrode && overrideCostOf(row) === null) };
}

/** Enough people overrode for a figure, had their moves been judged. */
export function overridesAreAnonymous(chosen: readonly DecisionRow[]): boolean {
  return isAnonymous(
    helpedPool(chosen, (row) => row.reaction !== null),
    (row) => row.overrode,
  );
}
