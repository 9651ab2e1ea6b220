import type { Thought } from '../../src/agents/thought.js';
import type { EndedTable } from '../../src/analysis/dataset.js';
import type { Deal } from '../../src/game/deal.js';
import type { Move, Offer } from '../../src/game/offer.js';
import { STANDARD_RULES } from '../../src/game/rule-set.js';
import { proposerOf, type Turn } from '../../src/game/rules.js';
import { othersOf } from '../../src/game/seat.js';
import type { TableEvent } from '../../src/table/events.js';
import { evolveTable } from '../../src/table/evolve.js';
import { type TableOptions, tableOptions } from '../../src/table/options.js';
import type { Decision } from '../../src/table/state.js';
import { VENUE } from './simulated-class.js';

export const DEAL: Deal = [
  { green: 50, red: 90 },
  { green: 50, red: 20 },
  { green: 50, red: 50 },
];

export function lot(words: string): Offer {
  const [given, give, , asked, get] = words.split(' ');
  return { give: { color: give, count: Number(given) }, get: { color: get, count: Number(asked) } } as Offer;
}

/** Each is a move, its value, and optionally its error and its chance. The first is the search's choice. */
export function thoughtOf(...weighed: [Move, number, number?, number?][]): Thought {
  const [choice, ...others] = weighed.map(([move, value, error = 0, chance = 0.6]) => ({
    move,
    value,
    error,
    chance,
    gain: 100,
  }));
  return { policy: 'planner', style: 'balanced', budget: 1, choice, others };
}

export function answered(accept: boolean, actor = 'player') {
  return { made: { move: { accept }, actor, at: 0 } } as Partial<Decision>;
}

/** An ended two-colour game of these turns, in which only the partner accepts. `decisions` overrides by seat. */
export function scripted(
  turns: (Turn & { decisions?: Record<number, Partial<Decision>> })[],
  options: Partial<TableOptions> = {},
  values = DEAL,
): EndedTable {
  const moved = (turn, seat, move) => ({ type: 'moved', turn, seat, move, actor: 'player' });
  const events = [
    {
      type: 'opened',
      id: 'scripted',
      venue: VENUE,
      options: tableOptions({ colors: 2, ...options }),
      bots: 0,
      kind: 'casual',
      rules: STANDARD_RULES,
      lesson: null,
    },
    { type: 'dealt', people: ['a', 'b', 'c'], aliases: ['Otter', 'Heron', 'Lynx'], values, luck: [1, 2, 3] },
    ...turns.flatMap(({ offer, partner }, turn) => [
      moved(turn, proposerOf(turn), { offer }),
      ...(offer === null
        ? []
        : othersOf(proposerOf(turn)).map((seat) => moved(turn, seat, { accept: seat === partner }))),
      { type: 'resolved', turn, partner },
    ]),
    ...(turns.length < 9 ? [{ type: 'closed', why: 'cut_short' }] : []),
  ];
  const table = events.map((event) => ({ ...event, at: 0 }) as TableEvent).reduce(evolveTable, null) as EndedTable;
  const decisions = table.game.decisions.map((each) => ({ ...each, ...turns[each.turn]?.decisions?.[each.seat] }));
  return { ...table, game: { ...table.game, decisions } };
}
