/** The regret types of Qian et al. (arXiv 2509.09071, section 6.2.2). They give no algorithm: ours is in docs/debrief.md. */
import { amountOf, type Cents, colorsOf } from '../game/chips.js';
import { canPay, type Lot, proposerGain, responderGain } from '../game/offer.js';
import { afterTurn, proposerOf, startingHoldings } from '../game/rules.js';
import { SEATS, type Seat } from '../game/seat.js';
import type { Actor } from '../table/events.js';
import { decisionAt, type Game } from '../table/state.js';

export const REGRET_TYPES = ['none', 'forced', 'unforced'] as const;
export type RegretType = (typeof REGRET_TYPES)[number];

export interface Regret {
  readonly turn: number;
  readonly seat: Seat;
  readonly move: 'offer' | 'accept' | 'decline';
  /** A timeout is classed like any decline, so filter on this to judge a person. */
  readonly actor: Actor;
  /** What the trade on the table was worth to the seat. Always above zero. */
  readonly gain: Cents;
  readonly type: RegretType;
  /** The trade that would have paid more. For a decline, the declined offer itself. Null with no regret. */
  readonly better: { readonly turn: number; readonly gain: Cents } | null;
}

/** One offer from one seat's side. It holds nothing that the seat did not know by the end of the game. */
interface Chance extends Pick<Regret, 'turn' | 'seat' | 'move' | 'actor' | 'gain'> {
  readonly pays: Lot;
  readonly affordable: boolean;
  /** The seat's chips, before this turn, of the colour that it would pay. */
  readonly held: number;
  readonly traded: boolean;
}

function chancesOf(game: Game, seat: Seat): Chance[] {
  const { values } = game.chairs[seat];
  const chances: Chance[] = [];
  let holdings = startingHoldings(colorsOf(values), game.rules);
  for (const [turn, played] of game.turns.entries()) {
    const { offer, partner } = played;
    const made = decisionAt(game, turn, seat)?.made;
    if (offer !== null && made) {
      const own = proposerOf(turn) === seat;
      const pays = own ? offer.give : offer.get;
      chances.push({
        turn,
        seat,
        actor: made.actor,
        pays,
        move: 'offer' in made.move ? 'offer' : made.move.accept ? 'accept' : 'decline',
        gain: own ? proposerGain(offer, values) : responderGain(offer, values),
        affordable: canPay(holdings[seat], pays),
        held: amountOf(holdings[seat], pays.color),
        traded: own ? partner !== null : partner === seat,
      });
    }
    holdings = afterTurn(holdings, proposerOf(turn), played);
  }
  return chances;
}

function isClassed({ move, gain, affordable, traded }: Chance): boolean {
  return gain > 0 && (move === 'offer' ? traded : affordable);
}

function bestOf(chances: readonly Chance[]): Regret['better'] {
  const best = chances.toSorted((a, b) => b.gain - a.gain)[0];
  return best === undefined ? null : { turn: best.turn, gain: best.gain };
}

/** `later` holds the seat's later chances to spend the same colour. */
function verdict(now: Chance, later: readonly Chance[]): Pick<Regret, 'type' | 'better'> {
  if (now.move === 'decline') {
    const recovered = later.reduce((sum, each) => sum + (each.traded ? each.gain : 0), 0);
    return recovered >= now.gain ? { type: 'none', better: null } : { type: 'unforced', better: bestOf([now]) };
  }
  const richer = later.filter((each) => each.move !== 'offer' && each.gain > now.gain);
  const committed = now.traded ? now.pays.count : 0;
  const blocked = bestOf(richer.filter((each) => !each.affordable && each.held + committed >= each.pays.count));
  if (blocked !== null) return { type: 'forced', better: blocked };
  const spurned = now.move === 'accept' ? richer.filter((each) => each.affordable && each.move === 'decline') : [];
  return { type: spurned.length > 0 ? 'unforced' : 'none', better: bestOf(spurned) };
}

/** Every classed move of a game's finished turns, by turn and then seat. A seat's rows depend on its own values only. */
export function regretsOf(game: Game): Regret[] {
  return SEATS.flatMap((seat) => {
    const chances = chancesOf(game, seat);
    return chances.filter(isClassed).map((now): Regret => {
      const later = chances.filter((each) => each.turn > now.turn && each.pays.color === now.pays.color);
      const { turn, move, actor, gain } = now;
      return { turn, seat, move, actor, gain, ...verdict(now, later) };
    });
  }).sort((a, b) => a.turn - b.turn || a.seat - b.seat);
}
