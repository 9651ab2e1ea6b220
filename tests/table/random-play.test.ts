import fc from 'fast-check';
import { expect, it } from 'vitest';
import { think } from '../../src/agents/think.js';
import { seeded } from '../../src/base/random.js';
import { amountOf, COLORS, colorsFor } from '../../src/game/chips.js';
import type { Move } from '../../src/game/offer.js';
import { STANDARD_RULES } from '../../src/game/rule-set.js';
import { historyFault, holdingsAfter } from '../../src/game/rules.js';
import { awaitsDelivery, tableWakeAt } from '../../src/table/clock.js';
import type { PlayerAction, TableCommand } from '../../src/table/commands.js';
import { decideTable } from '../../src/table/decide.js';
import { CASUAL, SCOPES, type TableEvent, tableEventSchema } from '../../src/table/events.js';
import { evolveTable } from '../../src/table/evolve.js';
import { MODES, tableOptions } from '../../src/table/options.js';
import { pendingDecisions, type Table } from '../../src/table/state.js';
import { thoughtsWanted } from '../../src/table/thinking.js';
import { sized } from '../size.js';

const lot = fc.record({ color: fc.constantFrom(...COLORS), count: fc.integer({ min: 0, max: 12 }) });
const offer = fc.record({ give: lot, get: lot });
const move: fc.Arbitrary<Move> = fc.oneof(fc.record({ offer: fc.option(offer) }), fc.record({ accept: fc.boolean() }));
const turn = fc.option(fc.integer({ min: 0, max: 8 }), { freq: 2 });
const action: fc.Arbitrary<PlayerAction> = fc.oneof(
  {
    weight: 12,
    arbitrary: fc.record({ kind: fc.constant('move'), turn: fc.constant(null), move, warned: fc.boolean() }),
  },
  fc.record({ kind: fc.constant('move'), turn, move, warned: fc.constant(true) }),
  fc.record({ kind: fc.constantFrom('join', 'fill', 'leave', 'back', 'back') }),
  fc.record({ kind: fc.constantFrom('advise', 'veto'), turn }),
  fc.record({ kind: fc.constant('coach'), turn, draft: move }),
  fc.record({
    kind: fc.constant('draft'),
    turn,
    part: fc.oneof(fc.record({ offer }), fc.record({ giveCount: fc.nat(12) })),
  }),
  fc.record({ kind: fc.constant('delegate'), turn, scope: fc.constantFrom(...SCOPES) }),
);
const step = fc.record({
  person: fc.constantFrom('a', 'b', 'c', 'stranger'),
  action,
  waitMs: fc.oneof(fc.nat(500), fc.nat(500), fc.nat(30_000)),
});
const setting = fc.record({
  seed: fc.nat(),
  bots: fc.nat(2),
  colors: fc.constantFrom(2, 3, 4),
  mode: fc.constantFrom(...MODES),
  vetoMs: fc.constantFrom(0, 5000),
  mustOffer: fc.boolean(),
  emptySeat: fc.constantFrom('plays', 'passes'),
});

it('conserves chips, keeps every turn legal, ends, and replays to the same state, whatever people do', () => {
  let trades = 0;
  const property = fc.property(
    setting,
    fc.array(step, { minLength: 100, maxLength: 250 }),
    ({ seed, bots, ...chosen }, steps) => {
      const random = seeded(seed);
      const log: TableEvent[] = [];
      let state: Table | null = null;
      let now = 0;
      const act = (command: TableCommand) => {
        const verdict = decideTable(state, command, { now, random });
        for (const event of 'events' in verdict ? verdict.events : []) {
          log.push(event);
          state = evolveTable(state, event);
        }
        return state as Table;
      };
      const sweep = () => {
        const table = act({ kind: 'tick', awakeSince: 0 });
        for (const { question, ...asked } of thoughtsWanted(table))
          act({ kind: 'thought', ...asked, thought: think(question), words: null });
        for (const decision of pendingDecisions(state as Table)) {
          if (table.game && awaitsDelivery(table, table.game, decision))
            act({ ...decision, kind: 'shown', route: 'dm', drawnAt: now });
        }
        return state as Table;
      };
      const options = tableOptions({
        ...chosen,
        botPolicy: 'human-like',
        assistant: { policy: 'bayesian', style: 'balanced', fixedBudget: false },
      });
      act({
        kind: 'open',
        id: 't',
        venue: { platform: 'test', space: 's', place: null },
        options,
        people: ['a', 'b', 'c'].slice(bots),
        bots,
        as: CASUAL,
      });
      for (const { person, action, waitMs } of steps) {
        now += waitMs;
        sweep();
        act({ kind: 'player', person, action });
      }
      let table = sweep();
      for (let guard = 0; table.end === null; guard += 1, table = sweep()) {
        expect(guard).toBeLessThan(200);
        now = Math.max(now, tableWakeAt(table, 0) ?? now);
      }

      const { turns = [], decisions = [] } = table.game ?? {};
      const colors = colorsFor(options.colors);
      expect([turns.length, decisions.length, historyFault(colors, turns, STANDARD_RULES)]).toEqual([9, 27, null]);
      for (const color of colors) {
        const held = holdingsAfter(colors, turns, STANDARD_RULES).map((hand) => amountOf(hand, color));
        expect(held[0] + held[1] + held[2]).toBe(30);
        expect(Math.min(...held)).toBeGreaterThanOrEqual(0);
      }
      for (const [index, { partner }] of turns.entries()) {
        const willing = decisions.filter(
          ({ turn, made }) => turn === index && made && 'accept' in made.move && made.move.accept,
        );
        expect(willing.length === 0 ? [null] : willing.map(({ seat }) => seat)).toContain(partner);
      }
      const moved = log.flatMap((event) => (event.type === 'moved' ? [`${event.turn}:${event.seat}`] : []));
      expect(new Set(moved).size).toBe(moved.length);
      const stored = log.map((event) => tableEventSchema.parse(JSON.parse(JSON.stringify(event))));
      expect(stored.reduce<Table | null>(evolveTable, null)).toEqual(table);
      trades += turns.filter(({ partner }) => partner !== null).length;
    },
  );
  const numRuns = sized(50, 150);
  fc.assert(property, { seed: 20_260_105, numRuns });
  expect(trades).toBeGreaterThan(numRuns);
});
