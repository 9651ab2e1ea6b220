/** Simulated people who play through any `ChatFake`, against a bot in this process or another. */
import { setTimeout as sleep } from 'node:timers/promises';
import { type Random, seeded, seedFrom } from '../../src/base/random.js';
import { SECOND } from '../../src/base/time.js';
import type { Move } from '../../src/game/offer.js';
import { FOLLOWS_ADVISOR, USE_RATES } from '../../src/rehearsal/habits.js';
import { thinkingTime } from '../../src/table/delay.js';
import type { Help } from '../../src/table/options.js';
import { type ChatFake, type SeenMessage, type UserOptions, untilSeen } from './chat-fake.js';
import type { Hand } from './crowd-decision.js';
import { Person } from './crowd-person.js';
import { buttonFor, type Prompt } from './crowd-reading.js';

/** Times are in the game's milliseconds, which the crowd's `speed` divides. */
export interface Habits {
  /** A `step` is one of a class's questions. */
  think(kind: 'offer' | 'answer' | 'step', random: Random, prompt?: Prompt): number;
  /** The chance of using a help that is on offer. */
  uses(help: Help, kind: 'offer' | 'answer'): number;
  /** The chance of taking a suggestion that they asked for. */
  readonly follows: number;
  /** The ways they make a move. One is drawn for each decision. */
  readonly hands: readonly Hand[];
  /** How long they wait for a press to show, and for their next card, before they ask for it. Infinity never asks. */
  readonly patienceMs: number;
  readonly idleMs: number;
  /** They vanish after this many decisions. */
  readonly staysFor: number;
  /** The chance that they switch to another app after a move, so that only a notification brings them back. */
  readonly looksAway: number;
}

/** The published thinking times, cut short of the live clocks so that nobody times out by their own doing. */
export function humanTimes(kind: 'offer' | 'answer' | 'step', random: Random) {
  if (kind === 'step') return (2 + 4 * random()) * SECOND;
  return Math.min(thinkingTime(kind, random), (kind === 'offer' ? 80 : 40) * SECOND);
}

const HABITS: Habits = {
  think: (_, random) => random() * SECOND,
  uses: (help, kind) => USE_RATES[help][kind],
  follows: FOLLOWS_ADVISOR,
  hands: ['select', 'select', 'form', 'typed'],
  patienceMs: 20 * SECOND,
  idleMs: 120 * SECOND,
  staysFor: Number.POSITIVE_INFINITY,
  looksAway: 0,
};

export interface CrowdOptions extends Partial<Habits> {
  readonly speed?: number;
  readonly seed?: number;
}

/** A move that a person sent, and that a card then told them was made. */
export interface ConfirmedMove {
  readonly userId: string;
  readonly table: string;
  readonly turn: number;
  readonly move: Move;
}

export class Crowd {
  private readonly byId = new Map<string, Person>();
  private readonly stopListening: () => void;

  constructor(
    private readonly fake: ChatFake,
    private readonly options: CrowdOptions = {},
  ) {
    this.stopListening = fake.onMessage((message) => {
      if (message.privateTo !== null) this.byId.get(message.privateTo)?.see(message);
      else if (message.edits === 0) for (const userId of message.pinged) this.byId.get(userId)?.see(message);
    });
  }

  get people() {
    return [...this.byId.values()];
  }

  get confirmed(): ConfirmedMove[] {
    return this.people.flatMap(({ user, decisions }) =>
      [...decisions.values()]
        .filter(({ verdict, move }) => verdict === 'player' && move !== null)
        .map(({ prompt: { table, turn }, move }) => ({ userId: user.id, table, turn, move })),
    );
  }

  add(own: Partial<Habits> & UserOptions = {}) {
    const { speed = 1, seed = 1 } = this.options;
    const number = this.byId.size + 1;
    const user = this.fake.addUser(`Player ${number}`, own);
    const habits = { ...HABITS, ...this.options, ...own };
    const person = new Person(this.fake, user, habits, seeded(seedFrom(seed, 'person', number)), speed);
    this.byId.set(user.id, person);
    return person;
  }

  addMany(count: number, own: Partial<Habits> & UserOptions = {}) {
    return Array.from({ length: count }, () => this.add(own));
  }

  /** Types `/chips play ...` or `/chips class open ...`, and gives the new card with the Join button. */
  async open(host: Person, command: string): Promise<SeenMessage> {
    const old = new Set(this.fake.publicMessages().map(({ id }) => id));
    await host.type(command);
    const isNew = (message: SeenMessage) => message.privateTo === null && !old.has(message.id);
    return untilSeen(this.fake, host.user, (message) => isNew(message) && buttonFor(message, 'join') !== undefined);
  }

  /** Resolves once each of them has been told that they are ready for the class to start. */
  async untilReady(people: readonly Person[]) {
    await Promise.all(
      people.map(({ user }) => untilSeen(this.fake, user, ({ text }) => text.includes('You are ready'))),
    );
  }

  async untilConfirmed(moves: number) {
    while (this.confirmed.length < moves && this.people.some(({ gone }) => !gone)) await sleep(20);
  }

  stop() {
    this.stopListening();
    for (const person of this.people) person.vanish();
  }
}
