import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../src/base/random.js';
import { variantsOf } from '../../src/classroom/arms.js';
import { drawAllocation, orderForTrio } from '../../src/classroom/arms-draw.js';
import { drawOrders } from '../../src/classroom/mode-orders.js';
import { PRESETS } from '../../src/classroom/presets.js';
import { amendProtocol, protocolText, readProtocol } from '../../src/classroom/protocol-file.js';

const against = (arm, rest = {}) =>
  amendProtocol(PRESETS.study, { arms: [{ name: 'plain' }, { name: 'other', ...arm }], ...rest });

describe('a protocol with arms', () => {
  it.each(['no-ai-arm', 'veto', 'teaching'])('shipped as %s is valid, and reads back from its frozen text', (name) => {
    const { protocol } = readProtocol(readFileSync(`docs/protocols/${name}.json`), 'lesson');
    expect(protocol.arms).toHaveLength(2);
    expect(readProtocol(Buffer.from(protocolText(protocol)), 'lesson')).toEqual({ protocol });
  });

  it('shipped as teaching sets a named move against a hint, on the same cards, and ends with no help', () => {
    const { protocol } = readProtocol(readFileSync('docs/protocols/teaching.json'), 'lesson');
    const [recommendation, explanation] = variantsOf(protocol);
    expect(recommendation).toMatchObject({ modes: ['advisor', 'advisor', 'none'], order: 'fixed', advice: 'unasked' });
    expect(explanation).toEqual({ ...recommendation, modes: ['hint', 'hint', 'none'] });
    expect(protocol.primaryOutcome).toEqual({ measure: 'surplus', games: 'last' });
  });

  it.each([
    [{ vetoSeconds: 31 }, {}, '"other", vetoSeconds: must be at most 30'],
    [{ answerSeconds: 10 }, { vetoSeconds: 20 }, '"other", vetoSeconds: must be at most 5'],
    [{ vetoSeconds: 10, modes: ['none', 'coach', 'advisor'] }, {}, 'vetoSeconds: does nothing'],
    [{ style: 'cooperative', modes: ['none', 'none', 'none'] }, {}, 'style: does nothing'],
    [{ modes: ['none'] }, {}, 'modes: must have as many games'],
    [{ colors: 2 }, { deals: 'shared' }, 'colors: cannot differ'],
    [{ talk: true }, {}, 'talk: cannot be true'],
    [{ veto_seconds: 5 }, {}, 'written like vetoSeconds'],
    [{ regroup: true }, {}, '"regroup" is not known here'],
    [{ confidence: 'loud' }, {}, 'arms, item 2, confidence'],
    [{ name: 'plain' }, {}, 'same name'],
    [{}, { arms: [{ name: 'alone' }] }, 'arms: must have at least 2'],
    [{}, { exclusions: { timeouts: 0 } }, 'exclusions, timeouts'],
  ])('is refused with the key named, in case %#', (arm, rest, words) => {
    expect(against(arm, rest).problem).toContain(words);
  });
});

describe('the draw', () => {
  it('gives each block every arm once, and each arm every order in six blocks', () => {
    const property = fc.property(fc.nat(), fc.integer({ min: 2, max: 8 }), (seed, count) => {
      const arms = Array.from({ length: count }, (_, index) => ({ name: `a${index}` }));
      const drawn = drawAllocation({ ...PRESETS.study, arms }, seeded(seed));
      const cells = Array.from({ length: count * 12 }, (_, trio) => orderForTrio(drawn, trio));
      for (let from = 0; from < cells.length; from += count) {
        const block = cells.slice(from, from + count);
        expect(new Set(block.map((cell) => drawn.armsDraw.arms[cell])).size).toBe(count);
        expect(new Set(block.map((cell) => String(drawn.orders[cell]))).size).toBe(1);
      }
      const crossed = cells.slice(0, count * 6).map((cell) => `${drawn.armsDraw.arms[cell]} ${drawn.orders[cell]}`);
      expect(new Set(crossed).size).toBe(count * 6);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('does not let one block foretell the next', () => {
    const drawn = drawAllocation(against({}).protocol, seeded(1));
    const firsts = Array.from({ length: 400 }, (_, block) => drawn.armsDraw.arms[orderForTrio(drawn, 2 * block)]);
    const repeats = firsts.filter((arm, block) => arm === firsts[block - 1]).length;
    expect(Math.abs(repeats - 200)).toBeLessThan(40);
  });

  it('with no arms takes the orders in turn, and uses no more chance than they do', () => {
    const [random, other] = [seeded(3), seeded(3)];
    const drawn = drawAllocation(PRESETS.study, random);
    expect(drawn).toEqual({ orders: drawOrders(PRESETS.study, other), armsDraw: null });
    expect(random()).toBe(other());
    expect([0, 5, 6, 7].map((trio) => orderForTrio(drawn, trio))).toEqual([0, 5, 0, 1]);
  });
});
