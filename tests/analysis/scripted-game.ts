import type { EndedTable } from '../../src/analysis/dataset.js';
import type { Color } from '../../src/game/chips.js';
import type { Deal } from '../../src/game/deal.js';
import type { Offer } from '../../src/game/offer.js';
import { proposerOf } from '../../src/game/rules.js';
import { othersOf, type Seat } from '../../src/game/seat.js';
import type { TableEvent } from '../../src/table/events.js';
import { evolveTable } from '../../src/table/evolve.js';
import { tableOptions } from '../../src/table/options.js';
import { decisionAt, type Table } from '../../src/table/state.js';

/** `offer('9 blue', '9 red')` gives 9 blue for 9 red. */
export function offer(give: string, get: string): Offer {
  const lot = (text: string) => ({ count: Number.parseInt(text, 10), color: text.split(' ')[1] as Color });
  return { give: lot(give), get: lot(get) };
}

/** An offer, and the seats that accept it. The first of them is drawn. */
export type Line = [offer: Offer | null, ...accepting: Seat[]];

/** Three people play these turns by hand, and the table is then closed. */
export function scriptedTable(deal: Deal, lines: Line[]) {
  const options = tableOptions({ colors: Object.keys(deal[0]).length as 2 | 3 | 4, mode: 'none' });
  const venue = { platform: 'test', space: 'test', place: null };
  let table: Table = evolveTable(null, { type: 'opened', at: 0, id: 't', venue, options, bots: 0, lesson: null });
  const write = (event: object) => {
    table = evolveTable(table, { at: 0, ...event } as TableEvent);
  };
  write({ type: 'dealt', people: ['p0', 'p1', 'p2'], aliases: ['One', 'Two', 'Three'], values: deal, luck: [0, 0, 0] });
  for (const [turn, [made, ...accepting]] of lines.entries()) {
    write({ type: 'moved', turn, seat: proposerOf(turn), move: { offer: made }, actor: 'player' });
    for (const seat of othersOf(proposerOf(turn))) {
      if (table.game && decisionAt(table.game, turn, seat)?.made === null)
        write({ type: 'moved', turn, seat, move: { accept: accepting.includes(seat) }, actor: 'player' });
    }
    write({ type: 'resolved', turn, partner: accepting[0] ?? null });
  }
  if (table.end === null) write({ type: 'closed', why: 'cut_short' });
  return table as EndedTable;
}
