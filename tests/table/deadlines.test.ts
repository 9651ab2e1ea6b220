/** Whatever a player does with their Delegate, and however late it thinks, a turn ends when a person's would. */
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { think } from '../../src/agents/think.js';
import { seeded } from '../../src/base/random.js';
import { SECOND } from '../../src/base/time.js';
import { awaitsDelivery, tableWakeAt } from '../../src/table/clock.js';
import { decideTable } from '../../src/table/decide.js';
import { CASUAL } from '../../src/table/events.js';
import { evolveTable } from '../../src/table/evolve.js';
import { tableOptions } from '../../src/table/options.js';
import { viewAt } from '../../src/table/state.js';

const ACTIONS = {
  turn: { kind: 'delegate', turn: null, scope: 'turn' },
  game: { kind: 'delegate', turn: null, scope: 'game' },
  off: { kind: 'delegate', turn: null, scope: 'off' },
  veto: { kind: 'veto', turn: null },
  leave: { kind: 'leave' },
  back: { kind: 'back' },
};

/** Seat 0 does these things at these times. Gives how long the first offer took. Each card arrives at once. */
function firstOfferTakes({ steps, thoughtAt, vetoMs, seed, alone = false }) {
  let [table, now] = [null, 0];
  const act = (command) => {
    table = (decideTable(table, command, { now, random: seeded(seed) }).events ?? []).reduce(evolveTable, table);
  };
  const first = () => table.game.decisions[0];
  const settle = () => {
    if (now >= thoughtAt && first().advice === null) {
      const thought = think({ policy: 'bayesian', style: 'balanced', view: viewAt(table.game, first()), seed });
      act({ kind: 'thought', turn: 0, seat: 0, request: 'assistant', thought, words: null });
    }
    if (awaitsDelivery(table, table.game, first())) act({ kind: 'shown', turn: 0, seat: 0, route: 'dm', drawnAt: now });
  };
  const passUntil = (limit) => {
    while (first().made === null && now < limit) {
      now = Math.max(now, Math.min(limit, tableWakeAt(table, 0) ?? limit, thoughtAt > now ? thoughtAt : limit));
      act({ kind: 'tick', awakeSince: 0 });
      settle();
    }
  };
  const seats = alone ? ['a', null, null] : ['a', 'b', 'c'];
  const [venue, people] = [{ platform: 'test', space: 's', place: null }, seats.filter(Boolean)];
  const options = tableOptions({ vetoMs });
  act({ kind: 'open', id: 't', venue, options, people, bots: 3 - people.length, as: CASUAL, given: { seats } });
  for (const [at, names] of steps.toSorted((a, b) => a[0] - b[0])) {
    if (at > 0) settle();
    passUntil(at);
    for (const name of names) act({ kind: 'player', person: 'a', action: ACTIONS[name] });
  }
  settle();
  passUntil(1000 * SECOND);
  return first().made?.at;
}

const everyFiveSeconds = (names) => Array.from({ length: 100 }, (_, index) => [(index + 1) * 5 * SECOND, names]);
const plain = { thoughtAt: 0, vetoMs: 0, seed: 1 };
const LONGEST = firstOfferTakes({ ...plain, steps: [] });

describe('a turn among people', () => {
  it('lasts 92 seconds for someone who does nothing', () => {
    expect(LONGEST).toBe(92 * SECOND);
  });

  it('lasts no longer with any run of delegating, vetoing and taking back, however late the Delegate thinks', () => {
    const time = fc.oneof(
      fc.constant(0),
      fc.integer({ min: 0, max: 95_000 }),
      fc.integer({ min: 80_000, max: 93_000 }),
    );
    const names = fc.array(fc.constantFrom('turn', 'game', 'off', 'veto'), { minLength: 1, maxLength: 3 });
    const setting = fc.record({
      steps: fc.array(fc.tuple(time, names), { maxLength: 8 }),
      thoughtAt: fc.oneof(time, fc.constant(Number.POSITIVE_INFINITY)),
      vetoMs: fc.constantFrom(0, 5000, 22_000),
      seed: fc.nat(),
    });
    fc.assert(
      fc.property(setting, (each) => void expect(firstOfferTakes(each)).toBeLessThanOrEqual(LONGEST)),
      { seed: 1, numRuns: 400 },
    );
  });

  it('is made longer only once by leaving and coming back, which everyone sees', () => {
    const took = firstOfferTakes({ ...plain, steps: everyFiveSeconds(['leave', 'back']) });
    expect(took).toBe(97 * SECOND);
  });
});

it('a turn against bots is made longer only once by taking it back', () => {
  const took = firstOfferTakes({ ...plain, alone: true, steps: everyFiveSeconds(['turn', 'off']) });
  expect(took).toBe(97 * SECOND);
});
