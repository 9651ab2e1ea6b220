import { FastClock } from '../base/clock.js';
import { newId } from '../base/crypto-random.js';
import type { Log } from '../base/log.js';
import { seeded, seedFrom } from '../base/random.js';
import { HOUR, MINUTE, SECOND } from '../base/time.js';
import { Bot } from '../bot/bot.js';
import type { Command } from '../bot/inputs/caller.js';
import type { Sender } from '../chat/input.js';
import type { Protocol } from '../classroom/protocol.js';
import { type Classroom, presentIn } from '../classroom/state.js';
import { welcomeStep } from '../classroom/steps.js';
import { classButtonId } from '../screens/ids/class-ids.js';
import { memoryStore } from '../store/memory-store.js';
import type { Store } from '../store/store.js';
import { inlineWorkers } from '../workers/pool.js';
import { MEMORY_CHANNEL, MemoryChat } from './memory-chat.js';
import { SimulatedStudent, type Simulation } from './student.js';

/** The share of the planner's budget that a rehearsal spends. */
export const REHEARSAL_EFFORT = 0.04;
/** A fixed date, so that a seed gives the same bundle on any day. */
const BEGINNING = Date.UTC(2026, 0, 5, 9);
/** The simulated host finishes a class that runs this long past its clocks. */
const HOST_PATIENCE = 3 * HOUR;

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

export interface Rehearsed {
  /** In memory. The real database is never opened. */
  readonly store: Store;
  readonly classroom: Classroom;
  readonly now: number;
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

/** Runs a class of simulated people through the real runtime, on a clock that skips every wait. */
export async function rehearse(plan: RehearsalPlan): Promise<Rehearsed> {
  const { protocol, players, late, seed, commands, log, chat = new MemoryChat() } = plan;
  const [clock, store, random] = [new FastClock(BEGINNING), memoryStore(), seeded(seed)];
  const world = {
    store,
    clock,
    random,
    log,
    workers: inlineWorkers(),
    model: null,
    effort: REHEARSAL_EFFORT,
    charts: false,
    throttle: false,
    hosts: [],
  };
  const bot = new Bot(world, [chat], commands);
  const { services } = bot;
  // People act on the second, and all that is due together is swept together, which saves most passes over the class.
  const later: Simulation['later'] = (ms, action) =>
    clock.at(Math.ceil((clock.now() + ms) / SECOND) * SECOND, () => void services.activity.track(action));
  const cast = studentsOf({ chat, services, later }, plan);
  const [id, host] = [newId('c', random), senderFor('host', 'Simulated host')];
  await bot.start();
  const venue = { platform: host.platform, space: 'rehearsal', place: MEMORY_CHANNEL };
  const person = await services.people.meet({ ...venue, userId: host.userId }, host.name);
  await services.classes.act(id, { kind: 'open', id, venue, host: person.id, protocol });
  const runUntil = async (done: (classroom: Classroom) => boolean, limit: number): Promise<Classroom> => {
    for (;;) {
      await bot.idle();
      const classroom = await services.classes.read(id);
      if (classroom === null) throw new Error('The rehearsed class was lost.');
      plan.onProgress([...classroom.tables.values()].filter(({ end }) => end !== null).length);
      if (done(classroom) || !clock.step(limit)) return classroom;
      while (clock.step(clock.now()));
    }
  };
  const join =
    ({ sender }: SimulatedStudent) =>
    (): Promise<void> =>
      chat.act(sender, { kind: 'click', id: classButtonId(id, 'join') });
  for (const student of cast.slice(0, players - late)) later(random() * MINUTE, join(student));
  const allReady = (classroom: Classroom): boolean =>
    presentIn(classroom).filter((each) => welcomeStep(classroom, each).kind === 'ready').length === players - late;
  await runUntil(allReady, clock.now() + HOUR);
  await chat.act(host, { kind: 'typed', text: '/chips class start' });
  for (const student of cast.slice(players - late)) later((0.2 + 3 * random()) * MINUTE, join(student));
  const stalled = (classroom: Classroom): boolean =>
    presentIn(classroom).length === 0 &&
    clock.now() > BEGINNING + HOUR &&
    [...classroom.tables.values()].every(({ end }) => end);
  const longest = protocol.modes.length * 9 * (protocol.offerSeconds + protocol.answerSeconds) * SECOND + HOST_PATIENCE;
  if (
    (await runUntil((classroom) => classroom.end !== null || stalled(classroom), clock.now() + longest)).end === null
  ) {
    await chat.act(host, { kind: 'typed', text: '/chips class finish' });
  }
  const classroom = await runUntil(({ end }) => end !== null, clock.now() + HOUR);
  await bot.stop();
  return { store, classroom, now: clock.now() };
}
