import { describe, expect, it } from 'vitest';
import { regretsOf } from '../../src/analysis/regret.js';
import { type Line, offer, scriptedTable } from './scripted-game.js';

// Seat 2 is the paper's player, with blue at 30 cents and red at 10.
const deal = [
  { green: 50, red: 80, blue: 20 },
  { green: 50, red: 90, blue: 40 },
  { green: 50, red: 10, blue: 30 },
] as const;

const regrets = (seat: number, ...lines: Line[]) =>
  regretsOf(scriptedTable(deal, lines).game).filter((each) => each.seat === seat);

describe('regret', () => {
  it('calls the paper’s example forced: 9 for 9 blocks 10 for 10 on the next turn', () => {
    expect(regrets(2, [offer('9 blue', '9 red'), 2], [offer('10 blue', '10 red')])).toEqual([
      { turn: 0, seat: 2, move: 'accept', actor: 'player', gain: 180, type: 'forced', better: { turn: 1, gain: 200 } },
    ]);
  });

  it('finds no regret when the blocked trade paid less, or was out of reach anyway', () => {
    for (const later of [offer('8 blue', '8 red'), offer('10 green', '11 red')])
      expect(regrets(2, [offer('9 blue', '9 red'), 2], [later])).toMatchObject([{ type: 'none', better: null }]);
  });

  it('classes an acceptance that was not drawn, which commits no chips', () => {
    const rows = regrets(2, [offer('9 blue', '4 green'), 1, 2], [offer('10 blue', '1 red'), 2]);
    expect(rows).toMatchObject([
      { turn: 0, move: 'accept', gain: 70, type: 'none' },
      { turn: 1, move: 'accept', type: 'none' },
    ]);
  });

  it('calls an accepted offer forced when it sold the chips that a better offer then asked for', () => {
    const rows = regrets(2, [null], [null], [offer('6 red', '3 blue'), 0], [offer('5 green', '5 red')]);
    expect(rows).toMatchObject([{ move: 'offer', gain: 30, type: 'forced', better: { turn: 3, gain: 200 } }]);
  });

  it('calls a declined profit unforced unless later trades of that colour recover it', () => {
    const declined: Line = [offer('9 blue', '9 red')];
    expect(regrets(2, declined, [offer('2 blue', '2 red'), 2])[0]).toMatchObject({ move: 'decline', type: 'unforced' });
    expect(regrets(2, declined, [offer('10 blue', '10 red'), 2])[0]).toMatchObject({ move: 'decline', type: 'none' });
  });

  it('calls an acceptance unforced when a better, affordable offer was then turned down, but never an offer', () => {
    const spurned: Line = [offer('5 green', '5 red')];
    expect(regrets(2, [offer('1 blue', '1 red'), 2], spurned)[0]).toMatchObject({ move: 'accept', type: 'unforced' });
    const own = regrets(2, [null], [null], [offer('1 red', '1 blue'), 0], spurned);
    expect(own[0]).toMatchObject({ move: 'offer', type: 'none' });
  });

  it('leaves out refused offers, losing moves, passes and offers that the seat could not pay', () => {
    const lines: Line[] = [
      [offer('1 red', '1 green'), 2],
      [offer('10 green', '12 red')],
      [offer('1 red', '9 green')],
      [null],
    ];
    expect(regrets(2, ...lines)).toEqual([]);
  });
});
