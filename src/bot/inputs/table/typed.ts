/** Commands that are typed in a game. Each names no table and no turn, so it must be matched to what the player saw. */
import { SECOND } from '../../../base/time.js';
import { UserError } from '../../../chat/user-error.js';
import type { Move } from '../../../game/offer.js';
import type { Storied } from '../../../game/scenario.js';
import { betweenGamesCard } from '../../../screens/class/student-replies.js';
import { refusalCard } from '../../../screens/table/refusals.js';
import { NO_GAME, NOT_YET_SEEN, spentDelegationCard } from '../../../screens/table/replies.js';
import type { Scope } from '../../../table/events.js';
import { seatOf, type Table } from '../../../table/state.js';
import {
  decisionFor,
  isSpentDelegation,
  isTooEarly,
  isTooLate,
  JUST_NOW,
  READING_TIME,
  type Typing,
} from '../../../table/typed-action.js';
import type { Caller } from '../caller.js';
import { type AtTable, currentGameOf, tablesOfCaller } from '../whereabouts.js';
import { delegateSeat, playAndShow, showTable, type TurnAction } from './playing.js';

/** How long to wait for word that a card which was on its way has arrived. */
const DELIVERY_WAIT = SECOND / 2;

export async function requireTable(caller: Caller): Promise<AtTable> {
  const { at, inClass } = await currentGameOf(caller);
  if (at !== null) return at;
  if (inClass === null) throw new UserError(NO_GAME);
  throw new UserError(betweenGamesCard(inClass.classroom.id));
}

/** The story that the sender's words are read in. Where they have no one game, the command itself will say so. */
export async function storyOfCaller(caller: Caller): Promise<Storied> {
  const current = await currentGameOf(caller).catch((error: unknown) => {
    if (error instanceof UserError) return null;
    throw error;
  });
  return { scenario: current?.at?.table.options.scenario ?? current?.inClass?.classroom.protocol.scenario };
}

/** Most typing is in colours, so the sender's story is looked up only for words that make no sense without it. */
export async function readTyped<T extends object>(
  caller: Caller,
  parse: (story?: Storied) => T | { readonly problem: string },
): Promise<T> {
  const plain = parse();
  const parsed = 'problem' in plain ? parse(await storyOfCaller(caller)) : plain;
  if ('problem' in parsed) throw new UserError(parsed.problem);
  return parsed;
}

/** A command sent twice must not end one game, and then move in a slow one that was waiting behind it. */
async function requireSameTable(caller: Caller): Promise<AtTable> {
  const at = await requireTable(caller);
  if (at.table.options.pace !== 'slow' || caller.input.place.thread !== undefined) return at;
  const ended = await tablesOfCaller(caller, { ended: true, limit: 10 });
  const last = ended.find(
    ({ table: { end } }) => end !== null && end.at > at.table.openedAt && caller.arrivedAt < end.at + JUST_NOW,
  );
  if (last !== undefined) throw new UserError(refusalCard(last.table.id, { kind: 'over' }));
  return at;
}

function typingOf({ arrivedAt, services }: Caller, { table, person }: AtTable): Typing | null {
  const seat = seatOf(table.game, person.id);
  return seat === null ? null : { seat, at: arrivedAt, readingMs: services.throttle ? READING_TIME : 0 };
}

async function isUnseen({ services }: Caller, table: Table, typing: Typing, move: Move): Promise<boolean> {
  if (!isTooEarly(table, typing, move)) return false;
  const settled = (state: Table): boolean => decisionFor(state, typing.seat, move)?.delivery !== null;
  const latest = await services.tables.until(table.id, settled, DELIVERY_WAIT);
  // The card was still unrecorded when the command came, so it counts only if it was drawn strictly before.
  return latest === null || isTooEarly(latest, { ...typing, at: typing.at - 1 }, move);
}

/** A move, or a question to the Coach about one. If the player has not seen the decision, they are shown it instead. */
export async function playTyped(
  caller: Caller,
  action: Extract<TurnAction, { kind: 'move' | 'coach' }>,
): Promise<void> {
  const at = await requireSameTable(caller);
  const typing = typingOf(caller, at);
  const move = action.kind === 'move' ? action.move : action.draft;
  if (typing !== null && isTooLate(at.table, typing, move))
    throw new UserError(refusalCard(at.table.id, { kind: 'missed' }));
  if (typing === null || !(await isUnseen(caller, at.table, typing, move))) return playAndShow(caller, at, action);
  await caller.reply(NOT_YET_SEEN);
  await showTable(caller, at);
}

export async function delegateTyped(caller: Caller, scope: Scope): Promise<void> {
  const at = await requireSameTable(caller);
  const typing = typingOf(caller, at);
  if (scope === 'turn' && typing !== null && isSpentDelegation(at.table, typing))
    throw new UserError(spentDelegationCard(at.table.id));
  await delegateSeat(caller, at, scope);
}
