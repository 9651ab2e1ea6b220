import { describe, expect, it } from 'vitest';
import { regretsOf } from '../../src/analysis/regret.js';
import type { Offer } from '../../src/game/offer.js';
import type { Seat } from '../../src/game/seat.js';
import { answered, lot, scripted } from './scripted-game.js';

// Seat 2 is the paper's player, with blue at 30 cents and red at 10.
const deal = [
  { green: 50, red: 80, blue: 20 },
  { green: 50, red: 90, blue: 40 },
  { green: 50, red: 10, blue: 30 },
] as const;

/** An offer, and the seats that accept it. The first of them is drawn. */
type Line = [offer: Offer | null, ...accepting: Seat[]];

function regrets(seat: number, ...lines: Line[]) {
  const turns = lines.map(([offer, partner = null, undrawn]) => ({
    offer,
    partner,
    decisions: undrawn === undefined ? {} : { [undrawn]: answered(true) },
  }));
  return regretsOf(scripted(turns, { colors: 3 }, deal).game).filter((each) => each.seat === seat);
}

describe('regret', () => {
  it('calls the paper’s example forced: 9 for 9 blocks 10 for 10 on the next turn', () => {
    expect(regrets(2, [lot('9 blue for 9 red'), 2], [lot('10 blue for 10 red')])).toEqual([
      { turn: 0, seat: 2, move: 'accept', actor: 'player', gain: 180, type: 'forced', better: { turn: 1, gain: 200 } },
    ]);
  });

  it('finds no regret when the blocked trade paid less, or was out of reach anyway', () => {
    for (const later of [lot('8 blue for 8 red'), lot('10 green for 11 red')])
      expect(regrets(2, [lot('9 blue for 9 red'), 2], [later])).toMatchObject([{ type: 'none', better: null }]);
  });

  it('classes an acceptance that was not drawn, which commits no chips', () => {
    const rows = regrets(2, [lot('9 blue for 4 green'), 1, 2], [lot('10 blue for 1 red'), 2]);
    expect(rows).toMatchObject([
      { turn: 0, move: 'accept', gain: 70, type: 'none' },
      { turn: 1, move: 'accept', type: 'none' },
    ]);
  });

  it('calls an accepted offer forced when it sold the chips that a better offer then asked for', () => {
    const rows = regrets(2, [null], [null], [lot('6 red for 3 blue'), 0], [lot('5 green for 5 red')]);
    expect(rows).toMatchObject([{ move: 'offer', gain: 30, type: 'forced', better: { turn: 3, gain: 200 } }]);
  });

  it('calls a declined profit unforced unless later trades of that colour recover it', () => {
    const declined: Line = [lot('9 blue for 9 red')];
    expect(regrets(2, declined, [lot('2 blue for 2 red'), 2])[0]).toMatchObject({ move: 'decline', type: 'unforced' });
    expect(regrets(2, declined, [lot('10 blue for 10 red'), 2])[0]).toMatchObject({ move: 'decline', type: 'none' });
  });

  it('calls an acceptance unforced when a better, affordable offer was then turned down, but never an offer', () => {
    const spurned: Line = [lot('5 green for 5 red')];
    expect(regrets(2, [lot('1 blue for 1 red'), 2], spurned)[0]).toMatchObject({ move: 'accept', type: 'unforced' });
    const own = regrets(2, [null], [null], [lot('1 red for 1 blue'), 0], spurned);
    expect(own[0]).toMatchObject({ move: 'offer', type: 'none' });
  });

  it('leaves out refused offers, losing moves, passes and offers that the seat could not pay', () => {
    const lines: Line[] = [
      [lot('1 red for 1 green'), 2],
      [lot('10 green for 12 red')],
      [lot('1 red for 9 green')],
      [null],
    ];
    expect(regrets(2, ...lines)).toEqual([]);
  });
});
