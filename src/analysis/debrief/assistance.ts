/** Every figure on use of AI. Each is null where `anonymity.ts` forbids it, so no wording further on can leak it. */
import { HELPS, type Help, offersHelp } from '../../table/options.js';
import type { DecisionRow, Reaction } from '../decisions.js';
import { type AiMode, type Baseline, effectsOf, isAnalysed } from '../effects.js';
import { differenceOf, type Estimate, meanOf, shareOf } from '../estimate.js';
import type { SeatRow } from '../rows.js';
import { FEWEST_FOR_GAINS, isAnonymous, peopleIn } from './anonymity.js';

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

function helpIn({ help }: DecisionRow): Help | 'none' {
  return help === 'advisor_unasked' ? 'advisor' : help;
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
  return chosen.filter((row) => !uptake[row.kind].some(({ key, figure }) => key === row.game.mode && figure === null));
}

export interface Filter {
  /** What became of the Advisor's offers. Edits and ignorings are one row where either is too rare to show. */
  readonly advised: readonly PrivateFigure<Reaction | 'changed'>[];
  readonly keptAfterCoach: ByKind<Estimate | null>;
}

/** A count of those who were helped is itself a figure on use, unless the help came unasked. */
function helpedPool(chosen: readonly DecisionRow[], helped: Test): readonly DecisionRow[] {
  const pool = chosen.filter(helped);
  return pool.every((row) => row.help === 'advisor_unasked') || isAnonymous(chosen, helped) ? pool : [];
}

export function filterOf(chosen: readonly DecisionRow[]): Filter {
  const offers = chosen.filter((row) => row.kind === 'offer');
  const pool = helpedPool(offers, (row) => helpIn(row) === 'advisor');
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

export type Override = 'any' | 'edited' | 'ignored' | 'answer' | 'revised';

const OVERRIDES: readonly (readonly [Override, Test])[] = [
  ['edited', (row) => row.reaction === 'edited'],
  ['ignored', (row) => row.kind === 'offer' && row.reaction === 'ignored'],
  ['answer', (row) => row.kind === 'answer' && row.reaction === 'ignored'],
];

/** The expected own gain of the move made, less that of the suggestion, in cents. A revision is set against its draft. */
export function overridesOf(chosen: readonly DecisionRow[]): PrivateFigure<Override>[] {
  const pool = helpedPool(chosen, (row) => row.reaction !== null);
  const cost = (key: Override, holds: Test, against: 'suggestionValue' | 'draftValue'): PrivateFigure<Override> => {
    const gap = (row: DecisionRow): number | null => {
      const other = row[against];
      return holds(row) && row.finalValue !== null && other !== null ? row.finalValue - other : null;
    };
    return { key, figure: isAnonymous(pool, (row) => gap(row) !== null) ? meanOf(pool, gap) : null };
  };
  const kinds = OVERRIDES.map(([key, holds]) => ({ holds, row: cost(key, holds, 'suggestionValue') }));
  // A total that held the withheld kinds too would give them away by subtraction.
  const shown = kinds.filter(({ row }) => row.figure !== null);
  const counted = shown.length > 0 ? shown : kinds;
  return [
    cost('any', (row) => counted.some(({ holds }) => holds(row)), 'suggestionValue'),
    ...kinds.map(({ row }) => row),
    cost('revised', (row) => row.keptDraft === false, 'draftValue'),
  ];
}

export interface Spillover {
  readonly baseline: Baseline;
  readonly rows: readonly PrivateFigure<AiMode>[];
}

/** The research bundle's own estimate, shown where enough people took help with an offer and enough did not. */
export function spilloverOf(seats: readonly SeatRow[]): Spillover {
  const { baseline, modes } = effectsOf({ seats });
  const present = seats.filter(
    (seat) => isAnalysed(seat.game) && seat.decisions.every((row) => row.actor !== 'stand_in'),
  );
  const rows = modes.map(({ mode, spillover }) => {
    const pool = present.filter((seat) => seat.game.mode === mode);
    const hidden = peopleIn(pool) >= FEWEST_FOR_GAINS && isAnonymous(pool, (seat) => seat.helpedOnOffer);
    return { key: mode, figure: hidden ? spillover : null };
  });
  return { baseline, rows };
}

export type Author = 'hand' | 'assisted' | Help;

export interface Market {
  /** The share of offers that would profit both sides. The helps are one row where any is too rare to show. */
  readonly rows: readonly PrivateFigure<Author>[];
  /** Assisted offers less those made by hand. */
  readonly lead: Estimate | null;
}

export function marketOf(chosen: readonly DecisionRow[]): Market {
  const offers = chosen.filter((row) => row.kind === 'offer' && row.offer !== null);
  const mutual: Test = (row) => row.mutual === true;
  const by = (key: Author, wrote: Test): PrivateFigure<Author> => {
    const own = offers.filter(wrote);
    // Whether an offer profits both sides is revealed. If none of an author's did, or all, that would name its author.
    const mixed = peopleIn(own.filter(mutual)) > 2 && peopleIn(own.filter((row) => !mutual(row))) > 2;
    return { key, figure: mixed && isAnonymous(offers, wrote) ? shareOf(own, mutual) : null };
  };
  const [hand, assisted] = [by('hand', (row) => !row.assisted), by('assisted', (row) => row.assisted)];
  if (hand.figure === null || assisted.figure === null) return { rows: [], lead: null };
  const helps = HELPS.filter((help) => offers.some((row) => offersHelp(row.game.mode, help)));
  const apart = helps.map((help) => by(help, (row) => row.assisted && helpIn(row) === help));
  return {
    rows: [hand, ...(apart.every(({ figure }) => figure !== null) ? apart : [assisted])],
    lead: differenceOf(
      offers,
      (row) => Number(mutual(row)),
      (row) => row.assisted,
    ),
  };
}
