/** What each person in a Prolific study is owed, and the host's lists to approve and to pay. */
import { toCsv } from '../../base/csv.js';
import { MINUTE } from '../../base/time.js';
import type { Cents } from '../../game/chips.js';
import { amount, paymentOf, prolificLines } from '../pay.js';
import type { Classroom, Participant } from '../state.js';
import { type Exit, stayOf } from './stay.js';

export interface Payout {
  readonly exit: Exit;
  readonly code: string | null;
  readonly approve: boolean;
  /** The study's reward, which Prolific pays on approval. */
  readonly base: Cents;
  /** The sum of the three below. */
  readonly bonus: Cents;
  readonly forExit: Cents;
  readonly forWaiting: Cents;
  readonly forGames: Cents;
}

/** Null until they have taken a way out. */
export function payoutOf(classroom: Classroom, participant: Participant): Payout | null {
  const { prolific, pay } = classroom.protocol;
  const { exit, waitedMs } = stayOf(participant);
  if (prolific === undefined || pay === null || exit === null) return null;
  const { code, approve, cents } = exit === 'dropped' ? { code: null, approve: false, cents: 0 } : prolific.exits[exit];
  const forWaiting = Math.round(Math.min(waitedMs / MINUTE, prolific.waitMinutes) * prolific.waitCentsPerMinute);
  const forGames = exit === 'dropped' ? 0 : paymentOf(classroom, pay, participant).bonus;
  const [base, bonus] = [approve ? pay.baseCents : 0, cents + forWaiting + forGames];
  return { exit, code, approve, base, bonus, forExit: cents, forWaiting, forGames };
}

export interface Submitter {
  readonly name: string | null;
  /** Null once erased. */
  readonly ids: { readonly participant: string; readonly study: string | null; readonly session: string | null } | null;
}

export interface PayLists {
  readonly ledger: string;
  /** Ids with commas between, as Prolific's bulk approval takes them. */
  readonly approvals: string;
  readonly bonuses: string;
  /** How many are owed money and have no id. */
  readonly unpayable: number;
  /** How many have not yet taken a way out. */
  readonly unsettled: number;
}

const AMOUNTS = ['base', 'forExit', 'forWaiting', 'forGames', 'bonus'] as const;
const COLUMNS = [
  ...['name', 'prolific_pid', 'study_id', 'session_id', 'exit', 'code', 'approve'],
  ...['base', 'for_exit', 'for_waiting', 'for_games', 'bonus'],
];

export function payListsOf(classroom: Classroom, submitterOf: (person: string) => Submitter): PayLists {
  const all = [...classroom.participants.values()].map((participant) => ({
    person: participant.person,
    payout: payoutOf(classroom, participant),
    ...submitterOf(participant.person),
  }));
  const rows = all.map(({ name, ids, payout }) => [
    ...[name, ids?.participant, ids?.study, ids?.session, payout?.exit, payout?.code].map((cell) => cell ?? null),
    payout && (payout.approve ? 'yes' : 'no'),
    ...AMOUNTS.map((part) => amount(payout?.[part] ?? null)),
  ]);
  const bonuses = all.flatMap(({ person, payout }) => (payout?.bonus ? [{ person, bonus: payout.bonus }] : []));
  return {
    ledger: toCsv(COLUMNS, rows),
    approvals: all.flatMap(({ ids, payout }) => (ids && payout?.approve ? [ids.participant] : [])).join(','),
    bonuses: prolificLines(bonuses, (person) => ({ name: null, payId: submitterOf(person).ids?.participant ?? null }))
      .text,
    unpayable: all.filter(({ ids, payout }) => ids === null && payout && payout.base + payout.bonus > 0).length,
    unsettled: all.filter(({ payout }) => payout === null).length,
  };
}
