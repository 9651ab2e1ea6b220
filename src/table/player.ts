import type { Seat } from '../game/seat.js';
import type { PlayerAction, Refusal, TableJournal } from './commands.js';
import { askAdvisor, askCoach, askHint, askWhy, delegate, veto } from './help.js';
import { fill, join, withdraw } from './lobby.js';
import { editDraft, playerMove } from './moves.js';
import { allowsHints, type Help, offersHelp } from './options.js';
import { comeBack, goAway } from './seating.js';
import { controllerOf, decisionAt, type Game, optionsAt, pendingFor, seatOf, viewAt } from './state.js';

type TurnAction = Extract<PlayerAction, { turn: number | null }>;

const HELP_NEEDED: Partial<Record<PlayerAction['kind'], Help>> = {
  advise: 'advisor',
  coach: 'coach',
  delegate: 'delegate',
};

/** Why a seat has nothing to decide. It speaks only of that seat, never of who else has answered. */
function idleRefusal(game: Game, seat: Seat, action: TurnAction): Refusal {
  const made = decisionAt(game, game.turns.length, seat)?.made;
  if (made) return { kind: made.actor === 'forced' ? 'cannotPay' : 'alreadyMoved' };
  if (action.kind !== 'move') return { kind: 'nothingToDecide' };
  return { kind: 'offer' in action.move ? 'notYourOffer' : 'nothingToAnswer' };
}

function actOnTurn(journal: TableJournal, game: Game, seat: Seat, action: TurnAction): Refusal | null {
  const options = optionsAt(journal.state, seat);
  const { mode } = options;
  const help = HELP_NEEDED[action.kind];
  if (help !== undefined && !offersHelp(mode, help)) return { kind: 'helpNotOffered', help, mode };
  if (action.kind === 'hint' && !allowsHints(options)) return { kind: 'helpNotOffered', help: 'hint', mode };
  if (action.turn !== null && action.turn !== game.turns.length) return { kind: 'stale' };
  const decision = pendingFor(journal.state, seat);
  if (action.kind === 'delegate' && (decision !== null || action.turn === null)) {
    return delegate(journal, game, seat, action.scope);
  }
  if (decision === null || action.kind === 'delegate') return idleRefusal(game, seat, action);
  const view = viewAt(game, decision);
  if (action.kind === 'veto') return veto(journal, game, decision);
  if (controllerOf(game, decision) === 'delegate') return { kind: 'delegating' };
  switch (action.kind) {
    case 'move':
      return journal.state.pausedAt === null ? playerMove(journal, decision, view, action) : { kind: 'paused' };
    case 'draft':
      return editDraft(journal, decision, view, action.part);
    case 'advise':
      return askAdvisor(journal, decision);
    case 'hint':
      return askHint(journal, decision);
    case 'coach':
      return askCoach(journal, decision, view, action.draft);
  }
}

function actInLobby(journal: TableJournal, person: string, action: PlayerAction): Refusal | null {
  if (action.kind === 'join') return join(journal, person, action.newcomer);
  if (action.kind === 'fill') return fill(journal, person);
  if (action.kind === 'leave') return withdraw(journal, person);
  return { kind: journal.state.lobby.includes(person) ? 'notStarted' : 'stranger' };
}

/** The seat comes from who acted, never from the button. */
export function playerAct(journal: TableJournal, person: string, action: PlayerAction): Refusal | null {
  const { game, end } = journal.state;
  if (action.kind === 'why') return askWhy(journal, person, action.about);
  if (end !== null) return { kind: 'over' };
  if (game === null) return actInLobby(journal, person, action);
  const seat = seatOf(game, person);
  if (action.kind === 'join' && seat !== null) return { kind: 'alreadyIn' };
  if (action.kind === 'join' || action.kind === 'fill') return { kind: 'started' };
  if (seat === null) return { kind: 'stranger' };
  const { away } = game.chairs[seat];
  if (away === 'removed') return { kind: 'removed' };
  if (!('turn' in action))
    return action.kind === 'leave' ? goAway(journal, game, seat, 'left') : comeBack(journal, game, seat);
  if (away !== null) return { kind: 'away' };
  return actOnTurn(journal, game, seat, action);
}
