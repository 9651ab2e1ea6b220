import { describe, expect, it } from 'vitest';
import { STANDARD_RULES } from '../../src/game/rule-set.js';
import { blocksOf, runningGains } from '../../src/report/gain-blocks.js';
import { gameChart } from '../../src/report/game-chart.js';
import { lot } from '../analysis/scripted-game.js';

const deal = [
  { green: 50, red: 80 },
  { green: 50, red: 20 },
  { green: 50, red: 50 },
] as const;
const pass = { offer: null, partner: null };
const turns = [{ offer: lot('5 green for 5 red'), partner: 1 } as const, ...Array(8).fill(pass)];

describe('a game’s chart', () => {
  it('is a PNG wide enough for a phone, with the result in its alt text', () => {
    const { bytes, alt } = gameChart(deal, turns, STANDARD_RULES);
    const png = Buffer.from(bytes);
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 960]);
    expect(alt).toMatch(/\$3\.00 of \$\d.*A \+\$1\.50, B \+\$1\.50 and C \$0\.00/);
  });

  it('draws when each trade came, and the same game the same way', () => {
    const later = [pass, pass, pass, ...turns.slice(0, 6)];
    const [first, again, other] = [turns, turns, later].map((each) => gameChart(deal, each, STANDARD_RULES));
    expect(Buffer.compare(again.bytes, first.bytes)).toBe(0);
    expect(other.alt).toBe(first.alt);
    expect(Buffer.compare(other.bytes, first.bytes)).not.toBe(0);
  });

  it('stacks gains up from zero and losses down', () => {
    expect(runningGains(deal, turns.slice(0, 1), STANDARD_RULES)).toEqual([[150, 150, 0]]);
    expect(blocksOf([[100, -40, 30]]).map(({ from, to }) => [from, to])).toEqual([
      [0, 100],
      [0, -40],
      [100, 130],
    ]);
  });

  it('gives no share for a deal with nothing to gain, and says when a game ended early', () => {
    const { alt } = gameChart([deal[0], deal[0], deal[0]], [], STANDARD_RULES);
    expect(alt).toMatch(/ended after 0 turns.*nothing to gain/);
    expect(alt).not.toMatch(/%|NaN/);
  });
});
