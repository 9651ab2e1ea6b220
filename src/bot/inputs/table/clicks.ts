import { z } from 'zod';
import type { Press } from '../../../chat/input.js';
import { UserError } from '../../../chat/user-error.js';
import type { Storied } from '../../../game/scenario.js';
import { colorSchema } from '../../../game/schemas.js';
import type { TableClick, TableVerb } from '../../../screens/ids/table-ids.js';
import { refusalCard } from '../../../screens/table/refusals.js';
import { rulesCard } from '../../../screens/table/rules.js';
import { moreCard } from '../../../screens/table/seat.js';
import { DAMAGED, UNKNOWN_BUTTON } from '../../../screens/trouble.js';
import { parseOffer } from '../../../screens/typed-move.js';
import type { DraftPart, PlayerAction } from '../../../table/commands.js';
import { allowsHints, HELPS, offersHelp } from '../../../table/options.js';
import { explainedHelp } from '../../../table/shown-help.js';
import { optionsAt, pendingFor, peopleAt, seatOf } from '../../../table/state.js';
import { privateView } from '../../../table/views.js';
import { cardKey } from '../../context/post-keys.js';
import { streamOf } from '../../context/services.js';
import type { Caller } from '../caller.js';
import { atSeat } from '../seat-verbs.js';
import type { AtTable } from '../whereabouts.js';
import { actAsPlayer, delegateSeat, fillTable, joinTable, playAndShow, rematch, seatContextOf } from './playing.js';
import { sendReview } from './reviews.js';
import { sendWhy } from './why.js';

type TurnClick = Extract<TableClick, { turn: number }>;

const pairSchema = z.tuple([colorSchema, colorSchema]);
const countSchema = z
  .string()
  .regex(/^\d{1,3}$/)
  .transform(Number);

function draftPart(verb: 'pair' | 'give' | 'get' | 'type', press: Press, story: Storied): DraftPart {
  if (verb === 'type') {
    const parsed = parseOffer(press.kind === 'submit' ? (press.answers.trade ?? '') : '', story);
    if ('problem' in parsed) throw new UserError(parsed.problem);
    return parsed;
  }
  const value = press.kind === 'click' ? (press.value ?? '') : '';
  const { data: pair } = pairSchema.safeParse(value.split('-'));
  const { data: count } = countSchema.safeParse(value);
  if (verb === 'pair' && pair !== undefined) return { give: pair[0], get: pair[1] };
  if (verb === 'pair' || count === undefined) throw new UserError(UNKNOWN_BUTTON);
  return verb === 'give' ? { giveCount: count } : { getCount: count };
}

function actionOf(
  story: Storied,
  click: TurnClick,
  press: Press,
): Extract<PlayerAction, { turn: number | null } | { kind: 'why' }> {
  const { turn } = click;
  switch (click.verb) {
    case 'advise':
    case 'hint':
    case 'veto':
      return { kind: click.verb, turn };
    case 'why':
      return { kind: 'why', about: turn };
    case 'turn':
    case 'game':
      return { kind: 'delegate', turn, scope: click.verb };
    case 'coach':
      return { kind: 'coach', turn, draft: click.move };
    case 'edit':
      if (!('offer' in click.move) || click.move.offer === null) throw new UserError(UNKNOWN_BUTTON);
      return { kind: 'draft', turn, part: { offer: click.move.offer } };
    case 'send':
    case 'force':
    case 'follow':
    case 'better':
      return { kind: 'move', turn, move: click.move, warned: click.verb === 'force' };
    case 'pair':
    case 'give':
    case 'get':
    case 'type':
      return { kind: 'draft', turn, part: draftPart(click.verb, press, story) };
  }
}

/** A click on a private card needs no reply: the sweep edits that card to show the result. */
async function pressCard(caller: Caller, at: AtTable, click: TurnClick, press: Press): Promise<void> {
  const action = actionOf(at.table.options, click, press);
  if (action.kind === 'why') return sendWhy(caller, at, action.about);
  if (!caller.input.source?.private && action.kind !== 'delegate') return playAndShow(caller, at, action);
  await Promise.all([
    caller.adopt(streamOf('table', at.table), cardKey(click.turn, at.person.id)),
    actAsPlayer(caller, at, action),
  ]);
}

async function sendMore(caller: Caller, at: AtTable): Promise<void> {
  const context = await seatContextOf(caller.services, at);
  if (context === null) throw new UserError(UNKNOWN_BUTTON);
  const { table, game, seat, names } = context;
  const hintTurn = allowsHints(optionsAt(table, seat)) ? pendingFor(table, seat)?.turn : undefined;
  const whyTurn = explainedHelp(table, seat, null)?.decision.turn;
  await caller.reply(moreCard(privateView(table, game, seat), names, { hintTurn, whyTurn }));
}

async function pressSeat(caller: Caller, at: AtTable, verb: Exclude<TableVerb, 'join' | 'rules'>): Promise<void> {
  switch (verb) {
    case 'fill':
      return fillTable(caller, at);
    case 'off':
      return delegateSeat(caller, at, 'off');
    case 'more':
      return sendMore(caller, at);
    case 'review':
      return sendReview(caller, at);
    case 'rematch':
      if (at.table.end === null || at.table.kind !== 'casual') throw new UserError(UNKNOWN_BUTTON);
      return rematch(caller, at);
    case 'show':
    case 'leave':
    case 'back':
      return atSeat(caller, at, verb);
  }
}

export async function pressTable(caller: Caller, click: TableClick, press: Press): Promise<void> {
  const { state: table, damaged } = await caller.services.tables.snapshot(click.table);
  if (damaged) throw new UserError(DAMAGED);
  const person = table && (await caller.among(table.venue, peopleAt(table)));
  if (table === null || (person === null && !caller.canReach(table.venue)))
    throw new UserError(refusalCard(click.table, { kind: 'noTable' }));
  if (click.verb === 'join' && caller.canReach(table.venue)) return joinTable(caller, table);
  const ownSeat = person && seatOf(table.game, person.id);
  if (click.verb === 'rules')
    return void (await caller.reply(
      rulesCard(
        HELPS.filter((help) => offersHelp((ownSeat === null ? table.options : optionsAt(table, ownSeat)).mode, help)),
        table.rules,
        table.options.scenario,
      ),
    ));
  if (person === null) throw new UserError(refusalCard(table.id, { kind: 'stranger' }));
  if (click.verb === 'join') throw new UserError(refusalCard(table.id, { kind: 'alreadyIn' }));
  const at = { table, person };
  return 'turn' in click
    ? pressCard(caller, at, click, press)
    : pressSeat(caller, at, click.verb as Exclude<TableVerb, 'join' | 'rules'>);
}
