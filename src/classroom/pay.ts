import { toCsv } from '../base/csv.js';
import type { Cents } from '../game/chips.js';
import type { Pay } from './protocol.js';
import { type Classroom, type Participant, resultOf, tablesOf } from './state.js';
import { welcomeStep } from './steps.js';

export interface Payment {
  readonly person: string;
  /** What each game counts for. Null for a game that they did not play. */
  readonly games: readonly (Cents | null)[];
  /** From 1. Null where the bonus is the mean. */
  readonly drawn: number | null;
  readonly base: Cents;
  readonly bonus: Cents;
}

/** A loss counts as zero, and so does a game that a stand-in played from start to end. */
export function paymentOf(classroom: Classroom, pay: Pay, participant: Participant): Payment {
  const { person, lot } = participant;
  const counted = tablesOf(classroom, participant).flatMap((table) => {
    const result = resultOf(table, person);
    return result === null ? [] : [result.made === 0 && result.faced > 0 ? 0 : Math.max(0, result.gain)];
  });
  const index = Math.floor(lot * counted.length);
  const mean = counted.reduce((sum, gain) => sum + gain, 0) / Math.max(1, counted.length);
  const drawn = pay.bonus === 'random' && counted.length > 0 ? index + 1 : null;
  const games = classroom.protocol.modes.map((_, position) => counted[position] ?? null);
  return {
    person,
    games,
    drawn,
    base: pay.baseCents,
    bonus: Math.round((drawn === null ? mean : (counted[index] ?? 0)) * pay.rate),
  };
}

/** Everyone who got through the welcome, even if no table could be found for them. */
export function paymentsOf(classroom: Classroom, pay: Pay): Payment[] {
  const earns = (each: Participant): boolean => welcomeStep(classroom, each).kind === 'ready';
  return [...classroom.participants.values()]
    .filter(earns)
    .map((participant) => paymentOf(classroom, pay, participant));
}

export function amount(cents: Cents | null): string | null {
  return cents === null ? null : (cents / 100).toFixed(2);
}

export interface Payee {
  readonly name: string | null;
  /** The id that a panel such as Prolific knows them by. */
  readonly payId: string | null;
}

export function ledgerCsv(
  classroom: Classroom,
  payments: readonly Payment[],
  payeeOf: (person: string) => Payee,
): string {
  const gameColumns = classroom.protocol.modes.map((_, index) => `game_${index + 1}`);
  const rows = payments.map(({ person, games, drawn, base, bonus }) => {
    const { name, payId } = payeeOf(person);
    const status = classroom.participants.get(person)?.status ?? null;
    return [name, payId, status, ...games.map(amount), drawn, amount(base), amount(bonus), amount(base + bonus)];
  });
  return toCsv(['name', 'pay_id', 'status', ...gameColumns, 'game_drawn', 'base', 'bonus', 'total'], rows);
}

/** An id is 24 hexadecimal characters. People also type it in capitals, with a full stop, or as their Prolific address. */
export function prolificId(typed: string | null): string | null {
  return /^\W*([\da-f]{24})(?:@email\.prolific\.com?)?\W*$/.exec(typed?.toLowerCase() ?? '')?.[1] ?? null;
}

/** Prolific pays the base itself, and takes bonuses as `id,4.25` lines. An id that is wrong, or given twice, gets none. */
export function prolificLines(
  payments: readonly Pick<Payment, 'person' | 'bonus'>[],
  payeeOf: (person: string) => Payee,
): { text: string; unpayable: number } {
  const all = payments.map(({ person, bonus }) => ({ id: prolificId(payeeOf(person).payId), bonus }));
  const times = new Map<string | null, number>();
  for (const { id } of all) times.set(id, (times.get(id) ?? 0) + 1);
  const owed = all.filter(({ bonus }) => bonus > 0);
  const payable = owed.filter(({ id }) => id !== null && times.get(id) === 1);
  return {
    text: payable.map(({ id, bonus }) => `${id},${amount(bonus)}\n`).join(''),
    unpayable: owed.length - payable.length,
  };
}
