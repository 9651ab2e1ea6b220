import { type Random, seeded, seedFrom } from '../base/random.js';
import { colorsOf } from '../game/chips.js';
import type { Deal } from '../game/deal.js';
import { dealValues } from '../game/deal.js';
import type { Move, Offer } from '../game/offer.js';
import { STANDARD_RULES } from '../game/rule-set.js';
import {
  ableToPay,
  afterTurn,
  describeFault,
  type Holdings,
  offerFault,
  proposerOf,
  startingHoldings,
  type Turn,
} from '../game/rules.js';
import { type BySeat, bySeat, type Seat } from '../game/seat.js';
import type { SeatView } from '../game/view.js';

export interface Player {
  readonly name: string;
  move(view: SeatView, seed: number): Move | Promise<Move>;
}

/** A player broke the rules or the protocol. The message finishes a sentence that starts with the player's name. */
export class Foul extends Error {}

export interface Match {
  readonly deal: Deal;
  readonly turns: readonly Turn[];
  /** By turn: each responder who could pay, and what they said. */
  readonly answers: readonly (readonly Answer[])[];
}

export interface Answer {
  readonly seat: Seat;
  readonly accept: boolean;
}

function offerIn(move: Move, holdings: Holdings, proposer: Seat): Offer | null {
  if (!('offer' in move)) throw new Foul('answered when it had to propose');
  const fault = move.offer === null ? null : offerFault(holdings[proposer], move.offer);
  if (fault !== null) throw new Foul(`made an illegal offer: ${describeFault(fault)}`);
  return move.offer;
}

function answerIn(move: Move): boolean {
  if (!('accept' in move)) throw new Foul('proposed when it had to answer');
  return move.accept;
}

/**
 * Plays game number `game` of a seeded series. The deal, each decision's seed and each tie-break depend on the
 * seed and the number alone, so two line-ups meet the same luck.
 */
export function playMatch(players: BySeat<Player>, colors: number, seed: number, game: number): Promise<Match> {
  const random = seeded(seedFrom(seed, colors, game));
  return playDeal(players, dealValues(random, colors, STANDARD_RULES), random, game);
}

/** `game` only numbers it in an error's message. */
export async function playDeal(players: BySeat<Player>, deal: Deal, random: Random, game = 0): Promise<Match> {
  const answers: Answer[][] = [];
  let turns: readonly Turn[] = [];
  let holdings = startingHoldings(colorsOf(deal[0]), STANDARD_RULES);
  let asked: Seat = 0;
  try {
    while (turns.length < STANDARD_RULES.turns) {
      const seeds = bySeat(() => Math.floor(random() * 2 ** 32));
      const draw = random();
      const proposer = proposerOf(turns.length);
      asked = proposer;
      const move = await players[asked].move({ seat: asked, values: deal[asked], turns }, seeds[asked]);
      const offer = offerIn(move, holdings, proposer);
      const said: Answer[] = [];
      if (offer !== null) {
        for (asked of ableToPay(holdings, proposer, offer)) {
          const reply = await players[asked].move({ seat: asked, values: deal[asked], turns, offer }, seeds[asked]);
          said.push({ seat: asked, accept: answerIn(reply) });
        }
      }
      const takers = said.filter(({ accept }) => accept);
      const turn = { offer, partner: takers[Math.floor(draw * takers.length)]?.seat ?? null };
      holdings = afterTurn(holdings, proposer, turn);
      turns = [...turns, turn];
      answers.push(said);
    }
  } catch (error) {
    if (!(error instanceof Foul)) throw error;
    throw new Error(
      `Game ${game + 1}, turn ${turns.length + 1}, seat ${asked}: ${players[asked].name} ${error.message}.`,
    );
  }
  return { deal, turns, answers };
}
