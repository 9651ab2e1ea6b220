/** The real bot in memory, with a simulated host and students, on a clock that skips every wait. */

import { FastClock } from '../base/clock.js';
import { newId } from '../base/crypto-random.js';
import type { Log } from '../base/log.js';
import { seeded, seedFrom } from '../base/random.js';
import { SECOND } from '../base/time.js';
import { Bot } from '../bot/bot.js';
import type { Services } from '../bot/context/services.js';
import type { Command } from '../bot/inputs/caller.js';
import type { Sender } from '../chat/input.js';
import type { ClassCommand } from '../classroom/commands.js';
import type { Protocol } from '../classroom/protocol.js';
import type { Classroom } from '../classroom/state.js';
import { classButtonId } from '../screens/ids/class-ids.js';
import { memoryStore } from '../store/memory-store.js';
import { inlineWorkers } from '../workers/pool.js';
import { MEMORY_CHANNEL, MemoryChat } from './memory-chat.js';
import { SimulatedStudent, type Simulation } from './student.js';

/** The share of the planner's budget that a rehearsal spends. */
export const REHEARSAL_EFFORT = 0.04;
/** A fixed date, so that a seed gives the same bundle on any day. */
const BEGINNING = Date.UTC(2026, 0, 5, 9);

export interface RehearsalPlan {
  readonly protocol: Protocol;
  readonly players: number;
  /** How many of the players arrive after the start, and how many vanish in mid-game. */
  readonly late: number;
  readonly dropouts: number;
  readonly seed: number;
  readonly commands: readonly Command[];
  readonly log: Log;
  /** For a caller who wants to read the messages. */
  readonly chat?: MemoryChat;
  onProgress(gamesEnded: number): void;
}

function senderFor(userId: string, name: string): Sender {
  return { platform: 'terminal', space: 'rehearsal', userId, name, roles: [] };
}

function studentsOf(simulation: Simulation, { players, dropouts, seed }: RehearsalPlan): SimulatedStudent[] {
  const cast = Array.from({ length: players }, (_, index) => {
    const random = seeded(seedFrom(seed, 'student', index));
    const student = new SimulatedStudent(
      simulation,
      senderFor(`student${index + 1}`, `Simulated ${index + 1}`),
      random,
    );
    if (index < dropouts) student.patience = 2 + Math.floor(random() * 10);
    return student;
  });
  const byUser = new Map(cast.map((student) => [student.sender.userId, student]));
  simulation.chat.listen((message) => byUser.get(message.reader ?? '')?.see(message));
  return cast;
}

export class Stage implements Simulation {
  readonly clock = new FastClock(BEGINNING);
  readonly host = senderFor('host', 'Simulated host');
  readonly chat: MemoryChat;
  readonly bot: Bot;
  readonly services: Services;
  readonly cast: readonly SimulatedStudent[];

  constructor(readonly plan: RehearsalPlan) {
    const world = {
      store: memoryStore(),
      clock: this.clock,
      random: seeded(plan.seed),
      log: plan.log,
      workers: inlineWorkers(),
      model: null,
      effort: REHEARSAL_EFFORT,
      charts: false,
      throttle: false,
      hosts: [],
    };
    this.chat = plan.chat ?? new MemoryChat();
    this.bot = new Bot(world, [this.chat], plan.commands);
    this.services = this.bot.services;
    this.cast = studentsOf(this, plan);
  }

  /** People act on the second, and all that is due together is swept together, which saves most passes over the class. */
  later(ms: number, action: () => Promise<void>): void {
    const { clock, services } = this;
    clock.at(Math.ceil((clock.now() + ms) / SECOND) * SECOND, () => void services.activity.track(action));
  }

  /** Gives the new class's id. */
  async open(opening: Pick<Extract<ClassCommand, { kind: 'open' }>, 'protocol' | 'homework'>): Promise<string> {
    const { random, people, classes } = this.services;
    const id = newId('c', random);
    const venue = { platform: this.host.platform, space: 'rehearsal', place: MEMORY_CHANNEL };
    const person = await people.meet({ ...venue, userId: this.host.userId }, this.host.name);
    await classes.act(id, { kind: 'open', id, venue, host: person.id, ...opening });
    return id;
  }

  hostTypes(text: string): Promise<void> {
    return this.chat.act(this.host, { kind: 'typed', text });
  }

  joinLater(ms: number, { sender }: SimulatedStudent, classId: string): void {
    this.later(ms, () => this.chat.act(sender, { kind: 'click', id: classButtonId(classId, 'join') }));
  }

  /** Lets time pass until the class is `done`, for `ms` at most. */
  async runUntil(id: string, done: (classroom: Classroom) => boolean, ms: number): Promise<Classroom> {
    const { clock } = this;
    for (const limit = clock.now() + ms; ; ) {
      await this.bot.idle();
      const classroom = await this.services.classes.read(id);
      if (classroom === null) throw new Error('The rehearsed class was lost.');
      this.plan.onProgress([...classroom.tables.values()].filter(({ end }) => end !== null).length);
      if (done(classroom) || !clock.step(limit)) return classroom;
      while (clock.step(clock.now()));
    }
  }
}
