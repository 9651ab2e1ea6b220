/**
 * A class and its tables are separate streams. These functions make what the sweep carries between them: a table's
 * opening and the host's orders one way, and each player's result the other. Carrying one twice does no harm.
 */

import { DAY } from '../base/time.js';
import { gainOf } from '../game/score.js';
import { SEATS } from '../game/seat.js';
import type { TableCommand } from '../table/commands.js';
import type { Game, Table } from '../table/state.js';
import { protocolIn } from './arms.js';
import { ownModesAt } from './chosen-game.js';
import type { Result } from './events.js';
import { classTableOptions } from './protocol.js';
import type { Classroom, ClassTable } from './state.js';
import { armOfOrder } from './state.js';

/** Clocks that outlast any homework, whose games end only at its due time. */
const UNTIMED = { pace: 'slow', offerMs: 3650 * DAY, answerMs: 3650 * DAY, remind: false } as const;

export function openingOf(
  classroom: Classroom,
  { id, mode, founders, away, groupId, position, number, order, ordersBefore }: ClassTable,
): TableCommand {
  const isHomework = classroom.homework !== null;
  const arm = armOfOrder(classroom, order);
  const deal = classroom.start?.deals[position - 1];
  return {
    kind: 'open',
    id,
    // With no place, a homework's game posts nothing in public.
    venue: isHomework ? { ...classroom.venue, place: null } : classroom.venue,
    options: { ...classTableOptions(protocolIn(classroom.protocol, arm), mode), ...(isHomework && UNTIMED) },
    people: founders,
    bots: SEATS.length - founders.length,
    as: {
      kind: 'class',
      classLink: {
        classId: classroom.id,
        groupId,
        position,
        number,
        games: classroom.protocol.modes.length,
        ...(isHomework && { homework: true }),
        ...(arm !== null && { arm }),
      },
    },
    ...(deal && { given: { deal } }),
    ...(mode === 'chosen' && { ownModes: ownModesAt(classroom, founders) }),
    obeyed: ordersBefore,
    away,
  };
}

export function ordersFor(classroom: Classroom, table: Table): TableCommand[] {
  return classroom.orders
    .slice(table.obeyed)
    .flatMap(({ table: only, order }, index) =>
      only === null || only === table.id ? [{ kind: 'order', number: table.obeyed + index + 1, order } as const] : [],
    );
}

export function resultsOf(game: Game): Result[] {
  return SEATS.flatMap((seat) => {
    const { person, values, away } = game.chairs[seat];
    const actors = game.decisions.flatMap((each) => (each.seat === seat && each.made ? [each.made.actor] : []));
    const faced = actors.filter((actor) => actor !== 'forced' && actor !== 'bot').length;
    const made = actors.filter((actor) => actor === 'player' || actor === 'delegate').length;
    return person === null
      ? []
      : [
          {
            person,
            gain: gainOf(seat, values, game.turns, game.rules),
            faced,
            made,
            missed: away === 'missed',
            finished: game.turns.length === game.rules.turns,
          },
        ];
  });
}
