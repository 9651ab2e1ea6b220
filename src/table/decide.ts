import { Journal, type Moment, type Verdict } from '../base/journal.js';
import { shown, tick } from './clock.js';
import type { Refusal, TableCommand, TableJournal } from './commands.js';
import { counterfactualShown } from './counterfactual.js';
import type { TableEvent } from './events.js';
import { evolveTable } from './evolve.js';
import { open } from './lobby.js';
import { playerAct } from './player.js';
import { obey, seatLateArrival } from './seating.js';
import type { Table } from './state.js';
import { takeResult } from './thinking.js';

function apply(journal: TableJournal, table: Table | null, command: TableCommand): Refusal | null {
  if (command.kind === 'open') return table === null ? open(journal, command) : null;
  if (table === null) return { kind: 'noTable' };
  if (command.kind === 'player') return playerAct(journal, command.person, command.action);
  if (command.kind === 'tick') return tick(journal, command.awakeSince);
  if (command.kind === 'close') return table.end === null ? journal.write({ type: 'closed', why: command.why }) : null;
  const { game } = table;
  if (game === null) return { kind: 'notStarted' };
  switch (command.kind) {
    case 'shown':
      return shown(journal, game, command);
    case 'counterfactualShown':
      return game && counterfactualShown(journal, game, command);
    case 'unreachable':
      return game.chairs[command.seat].unreachable ? null : journal.write({ type: 'unreachable', seat: command.seat });
    case 'order':
      return obey(journal, game, command.number, command.order);
    case 'seat':
      return seatLateArrival(journal, command.person);
    default:
      return takeResult(journal, game, command);
  }
}

/** Every change to a table: a click, a timeout, a search's result or a host's order. */
export function decideTable(table: Table | null, command: TableCommand, moment: Moment): Verdict<TableEvent, Refusal> {
  const journal: TableJournal = new Journal(table, evolveTable, moment);
  const refusal = apply(journal, table, command);
  return refusal === null ? { events: journal.events } : { refusal };
}
