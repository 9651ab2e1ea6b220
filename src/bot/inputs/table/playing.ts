/** What a player does at a table, by command or by button. */

import { createHash } from 'node:crypto';
import { newId } from '../../../base/crypto-random.js';
import { SECOND } from '../../../base/time.js';
import { UserError } from '../../../chat/user-error.js';
import { classGameOverCard } from '../../../screens/class/student-replies.js';
import { seatNames } from '../../../screens/names.js';
import { privateRevealCard } from '../../../screens/table/ending.js';
import { refusalCard } from '../../../screens/table/refusals.js';
import {
  delegatedCard,
  gameOnCard,
  IN_CONTROL,
  LEFT_LOBBY,
  NO_TABLE_IN_DM,
  vetoTooLong,
  WELCOME_BACK,
} from '../../../screens/table/replies.js';
import { awayCard, waitingCard } from '../../../screens/table/seat.js';
import type { PlayerAction } from '../../../table/commands.js';
import type { Scope } from '../../../table/events.js';
import { CASUAL } from '../../../table/events.js';
import { longestVetoMs, type TableOptions } from '../../../table/options.js';
import { decisionAt, pendingFor, peopleAt, seatOf, type Table } from '../../../table/state.js';
import { hintsWanted, thoughtsWanted } from '../../../table/thinking.js';
import { privateView, publicView, revealOf } from '../../../table/views.js';
import { clearRemoval, wasRemoved } from '../../context/guests/removal.js';
import { keepsOneCard } from '../../context/one-card.js';
import { type Services, streamOf } from '../../context/services.js';
import { lobbySeatCard } from '../../outputs/guests/lobby.js';
import { decisionPost, type SeatContext } from '../../outputs/table/seat-posts.js';
import type { Caller } from '../caller.js';
import { type AtTable, requireFreeFor, tablesOfCaller } from '../whereabouts.js';

/** Longer than any search, or any model's deadline. */
const LONGEST_THOUGHT = 30 * SECOND;
/** A person counts as new unless one of this many of their latest tables was dealt. */
const RECENT_TABLES = 3;

export async function actAsPlayer(
  { services }: Caller,
  { table, person }: AtTable,
  action: PlayerAction,
): Promise<AtTable> {
  const outcome = await services.tables.act(table.id, { kind: 'player', person: person.id, action });
  if (outcome.refusal?.kind === 'over' && table.kind === 'class')
    throw new UserError(classGameOverCard(table.classLink.classId));
  if (outcome.refusal !== null) throw new UserError(refusalCard(table.id, outcome.refusal, table.options));
  return { table: outcome.state, person };
}

export async function seatContextOf(services: Services, { table, person }: AtTable): Promise<SeatContext | null> {
  const { game } = table;
  const seat = seatOf(game, person.id);
  if (game === null || seat === null) return null;
  const names = seatNames(publicView(table, game), await services.people.lookUp(peopleAt(table)));
  const classroom = table.classLink && (await services.classes.read(table.classLink.classId));
  return { services, table, game, seat, person, names, oneCard: keepsOneCard(services, classroom, person) };
}

/** Replies with whatever the player has in front of them. */
export async function showTable(caller: Caller, at: AtTable): Promise<void> {
  const { table, person } = at;
  const seatContext = await seatContextOf(caller.services, at);
  if (seatContext === null) {
    if (table.end !== null || !table.lobby.includes(person.id))
      throw new UserError(refusalCard(table.id, { kind: table.end ? 'over' : 'stranger' }));
    return void (await caller.reply(lobbySeatCard(caller.services, table, person)));
  }
  const { game, seat, names } = seatContext;
  const view = privateView(table, game, seat);
  const reveal = revealOf(table);
  const pending = pendingFor(table, seat);
  if (reveal !== null) await caller.reply(privateRevealCard(view, reveal, names));
  else if (table.end !== null) await caller.reply(refusalCard(table.id, { kind: 'over' }));
  else if (view.away !== null) await caller.reply(awayCard(view.table, view.away));
  else if (pending === null) await caller.reply(waitingCard(view, names));
  else await caller.show(streamOf('table', table), decisionPost(seatContext, pending));
}

/** Answers a typed action with its decision's card. Such a reply cannot always be edited, so it waits for the advice. */
async function showOutcome(caller: Caller, { table, person }: AtTable, turn: number): Promise<void> {
  const { services } = caller;
  const seat = seatOf(table.game, person.id);
  const thinking = (state: Table): boolean =>
    [...thoughtsWanted(state), ...hintsWanted(state)].some((each) => each.seat === seat && each.turn === turn);
  const latest = (await services.tables.until(table.id, (state) => !thinking(state), LONGEST_THOUGHT)) ?? table;
  const seatContext = await seatContextOf(services, { table: latest, person });
  const decision = seatContext && decisionAt(seatContext.game, turn, seatContext.seat);
  if (seatContext && decision) await caller.show(streamOf('table', latest), decisionPost(seatContext, decision));
}

export type TurnAction = Extract<PlayerAction, { kind: 'move' | 'advise' | 'hint' | 'coach' | 'veto' | 'draft' }>;

/** A move or a request for help that did not come from the decision's own card, which the reply then shows. */
export async function playAndShow(caller: Caller, at: AtTable, action: TurnAction): Promise<void> {
  const turn = action.turn ?? at.table.game?.turns.length ?? 0;
  const after = await actAsPlayer(caller, at, { ...action, turn });
  void caller.services.activity.track(() =>
    showOutcome(caller, after, turn).catch((error: unknown) =>
      caller.services.log.warn({ error: String(error) }, 'A card could not be shown'),
    ),
  );
}

export async function delegateSeat(caller: Caller, at: AtTable, scope: Scope): Promise<void> {
  const { table, person } = await actAsPlayer(caller, at, { kind: 'delegate', turn: null, scope });
  if (scope === 'off') return void (await caller.reply(IN_CONTROL));
  const seat = seatOf(table.game, person.id);
  const deciding = seat !== null && pendingFor(table, seat) !== null;
  const watched = table.game !== null && publicView(table, table.game).watched;
  await caller.reply(delegatedCard(table.id, scope === 'game' ? 'game' : deciding ? 'current' : 'next', watched));
}

export async function leaveTable(caller: Caller, at: AtTable): Promise<void> {
  const { table } = await actAsPlayer(caller, at, { kind: 'leave' });
  await caller.reply(table.game === null ? LEFT_LOBBY : awayCard(publicView(table, table.game), 'left'));
}

export async function returnToTable(caller: Caller, at: AtTable): Promise<void> {
  await requireFreeFor(caller, at.table.options.pace, at.table.id);
  await actAsPlayer(caller, at, { kind: 'back' });
  await caller.reply(WELCOME_BACK);
}

async function confirmSeat(caller: Caller, table: Table): Promise<void> {
  // A browser's board says it all.
  if (caller.input.sender.platform === 'web') return;
  if (table.game !== null) return void (await caller.reply(gameOnCard(table.id, caller.input.direct)));
  await caller.reply(lobbySeatCard(caller.services, table, await caller.meet(table.venue)));
}

async function isNewcomer(caller: Caller): Promise<boolean> {
  return (await tablesOfCaller(caller, { limit: RECENT_TABLES })).every(({ table }) => table.game === null);
}

export async function joinTable(caller: Caller, table: Table): Promise<void> {
  if (table.game === null && table.end === null) await requireFreeFor(caller, table.options.pace, table.id);
  const person = await caller.meet(table.venue);
  const joined = await actAsPlayer(caller, { table, person }, { kind: 'join', newcomer: await isNewcomer(caller) });
  if (person.platform === 'web') await clearRemoval(caller.services, table.id, person.id);
  await confirmSeat(caller, joined.table);
}

export async function fillTable(caller: Caller, at: AtTable): Promise<void> {
  await confirmSeat(caller, (await actAsPlayer(caller, at, { kind: 'fill' })).table);
}

async function open(caller: Caller, opening: Pick<Table, 'id' | 'venue' | 'options' | 'bots'>): Promise<void> {
  await requireFreeFor(caller, opening.options.pace, null);
  const person = await caller.meet(opening.venue);
  const outcome = await caller.services.tables.act(opening.id, {
    kind: 'open',
    ...opening,
    people: [person.id],
    newcomers: (await isNewcomer(caller)) ? [person.id] : [],
    as: CASUAL,
  });
  if (outcome.refusal !== null) throw new UserError(refusalCard(opening.id, outcome.refusal));
  // Two players can press Rematch at the same moment.
  await (peopleAt(outcome.state).includes(person.id)
    ? confirmSeat(caller, outcome.state)
    : joinTable(caller, outcome.state));
}

export async function openTable(caller: Caller, bots: number, options: TableOptions): Promise<void> {
  const { venue, services } = caller;
  if (venue.place === null && bots < 2) throw new UserError(NO_TABLE_IN_DM);
  if (options.vetoMs > longestVetoMs(options)) {
    throw new UserError(vetoTooLong(longestVetoMs(options) / SECOND));
  }
  await open(caller, { id: newId('t', services.random), venue, options, bots });
}

/** Its id follows from the old game's, so everyone who presses Rematch meets at one table. */
export async function rematch(caller: Caller, { table: old, person }: AtTable): Promise<void> {
  const bots = old.game?.chairs.filter((chair) => chair.person === null).length ?? 0;
  const requireWelcome = async (id: string): Promise<void> => {
    if (await wasRemoved(caller.services, id, person.id)) throw new UserError(refusalCard(id, { kind: 'removed' }));
  };
  await requireWelcome(old.id);
  for (let { id } = old; ; ) {
    id = `t${createHash('sha256').update(id).digest('hex').slice(0, 16)}`;
    await requireWelcome(id);
    const next = await caller.services.tables.read(id);
    if (next === null) return open(caller, { id, venue: old.venue, options: old.options, bots });
    if (next.end === null) return joinTable(caller, next);
  }
}
