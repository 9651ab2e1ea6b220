import type { Sender } from '../chat/input.js';
import type { Log } from '../chat/log.js';
import type { Protocol } from '../classroom/protocol.js';
import { type Classroom, presentIn } from '../classroom/state.js';
import { welcomeStep } from '../classroom/steps.js';
import { seeded, seedFrom } from '../game/random.js';
import type { Command } from '../runtime/caller.js';
import { newId } from '../runtime/chance.js';
import { FastClock } from '../runtime/clock.js';
import { Runtime } from '../runtime/runtime.js';
import { inlineWorkers } from '../runtime/workers.js';
import { classId } from '../screens/class-ids.js';
import { memoryStore } from '../store/memory-store.js';
import type { Store } from '../store/store.js';
import { HOUR, MINUTE, SECOND } from '../table/options.js';
import { STAGE, Stage } from './stage.js';
import { SimulatedStudent, type Troupe } from './student.js';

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
  onProgress(gamesEnded: number): void;
}

export interface Rehearsed {
  /** In memory. The real database is never opened. */
  readonly store: Store;
  readonly room: Classroom;
  readonly now: number;
}

function senderFor(userId: string, name: string): Sender {
  return { platform: 'terminal', space: 'rehearsal', userId, name, roles: [] };
}

function castOf(troupe: Troupe, { players, dropouts, seed }: RehearsalPlan): SimulatedStudent[] {
  const cast = Array.from({ length: players }, (_, index) => {
    const random = seeded(seedFrom(seed, 'student', index));
    const student = new SimulatedStudent(troupe, senderFor(`student${index + 1}`, `Simulated ${index + 1}`), random);
    if (index < dropouts) student.patience = 2 + Math.floor(random() * 10);
    return student;
  });
  const byUser = new Map(cast.map((student) => [student.sender.userId, student]));
  troupe.stage.listen((message) => byUser.get(message.reader ?? '')?.see(message));
  return cast;
}

/** Runs a class of simulated people through the real runtime, on a clock that skips every wait. */
export async function rehearse(plan: RehearsalPlan): Promise<Rehearsed> {
  const { protocol, players, late, seed, commands, log } = plan;
  const [clock, store, stage, random] = [new FastClock(BEGINNING), memoryStore(), new Stage(), seeded(seed)];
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
  const runtime = new Runtime(world, [stage], commands);
  const { services } = runtime;
  // People act on the second, and all that is due together is swept together, which saves most passes over the class.
  const later: Troupe['later'] = (ms, action) =>
    clock.at(Math.ceil((clock.now() + ms) / SECOND) * SECOND, () => void services.activity.track(action));
  const cast = castOf({ stage, services, later }, plan);
  const [id, host] = [newId('c', random), senderFor('host', 'Simulated host')];
  await runtime.start();
  const venue = { platform: host.platform, space: 'rehearsal', place: STAGE };
  const person = await services.people.meet({ ...venue, userId: host.userId }, host.name);
  await services.classes.act(id, { kind: 'open', id, venue, host: person.id, protocol });
  const runUntil = async (done: (room: Classroom) => boolean, limit: number): Promise<Classroom> => {
    for (;;) {
      await runtime.idle();
      const room = await services.classes.read(id);
      if (room === null) throw new Error('The rehearsed class was lost.');
      plan.onProgress([...room.tables.values()].filter(({ end }) => end !== null).length);
      if (done(room) || !clock.step(limit)) return room;
      while (clock.step(clock.now()));
    }
  };
  const join =
    ({ sender }: SimulatedStudent) =>
    (): Promise<void> =>
      stage.act(sender, { kind: 'click', id: classId(id, 'join') });
  for (const student of cast.slice(0, players - late)) later(random() * MINUTE, join(student));
  const allReady = (room: Classroom): boolean =>
    presentIn(room).filter((each) => welcomeStep(room, each).kind === 'ready').length === players - late;
  await runUntil(allReady, clock.now() + HOUR);
  await stage.act(host, { kind: 'typed', text: '/chips class start' });
  for (const student of cast.slice(players - late)) later((0.2 + 3 * random()) * MINUTE, join(student));
  const stalled = (room: Classroom): boolean =>
    presentIn(room).length === 0 && clock.now() > BEGINNING + HOUR && [...room.tables.values()].every(({ end }) => end);
  const longest = protocol.modes.length * 9 * (protocol.offerSeconds + protocol.answerSeconds) * SECOND + HOST_PATIENCE;
  if ((await runUntil((room) => room.end !== null || stalled(room), clock.now() + longest)).end === null) {
    await stage.act(host, { kind: 'typed', text: '/chips class finish' });
  }
  const room = await runUntil(({ end }) => end !== null, clock.now() + HOUR);
  await runtime.stop();
  return { store, room, now: clock.now() };
}
