import { setTimeout as sleep } from 'node:timers/promises';
import { retry } from '../base/retry.js';
import { SECOND } from '../base/time.js';
import type { Receiver } from '../chat/input.js';
import { ChatError, type ChatPort } from '../chat/port.js';
import { StreamWriter } from '../engine/act.js';
import { Activity } from '../engine/activity.js';
import { Presence } from '../engine/presence.js';
import { Sweep } from '../engine/sweep.js';
import { BlockAlerts } from './block-alerts.js';
import { CLASSES, TABLES } from './context/aggregates.js';
import { siteOf } from './context/guests/door.js';
import { PeopleCache } from './context/people.js';
import { type Services, streamOf, type World } from './context/services.js';
import type { Command } from './inputs/caller.js';
import { receptionFor } from './inputs/guests/reception.js';
import { receiverFor } from './inputs/receive.js';
import { planClass } from './outputs/class/plan.js';
import { refreshBoards } from './outputs/guests/boards.js';
import { planTable } from './outputs/table/plan.js';

/** How long a stop waits for inputs that were acknowledged, and for sends that are under way. */
const GRACE = 3 * SECOND;

/** The bot, on whatever platforms, store and clock it is given. Whoever opened the store and the workers closes them. */
export class Bot {
  readonly services: Services;
  private readonly alerts: BlockAlerts;
  private readonly stopping = new AbortController();

  constructor(
    world: World,
    chatPorts: readonly ChatPort[],
    private readonly commands: readonly Command[],
  ) {
    const ports = new Map(chatPorts.map((port) => [port.platform, port]));
    const activity = new Activity();
    const presence = new Presence(ports, world.clock);
    const sweep = new Sweep({
      ...world,
      activity,
      ports,
      plan: ({ id, kind }, receipts) => (kind === 'table' ? planTable : planClass)(this.services, id, receipts),
      onAsleep: ({ id, kind }) => (kind === 'table' ? tables : classes).release(id),
    });
    // While a move cannot be stored, nobody can play, so the time is given back as after an outage.
    const writerWorld = { ...world, onStoreFailure: (): void => presence.interrupt() };
    const classes = new StreamWriter(CLASSES, writerWorld, (classroom) => sweep.nudge(streamOf('class', classroom)));
    const tables = new StreamWriter(TABLES, writerWorld, (table, events) => {
      sweep.nudge(streamOf('table', table));
      refreshBoards(this.services, table, events);
      const ended = table.end !== null && events.some(({ type }) => type === 'resolved' || type === 'closed');
      if (ended && table.kind === 'class')
        sweep.nudge(streamOf('class', { id: table.classLink.classId, venue: table.venue }));
    });
    const people = new PeopleCache(world.store, world.random);
    this.services = {
      ...world,
      ports,
      activity,
      presence,
      sweep,
      tables,
      classes,
      people,
      startedAt: world.clock.now(),
      isStopping: () => this.stopping.signal.aborted,
    };
    this.alerts = new BlockAlerts(this.services);
  }

  /**
   * Connects, and takes up every game that is waiting as soon as any platform is there. Resolves when all are.
   * With `poll: false` it leaves other processes' games alone.
   */
  async start({ poll = true } = {}): Promise<void> {
    const { ports, presence, sweep } = this.services;
    const receiver = this.alerts.around(receiverFor(this.services, this.commands));
    const site = siteOf(this.services);
    site?.attach(receptionFor(this.services, site));
    const connecting = [...ports.values()].map((port) => this.connect(port, receiver));
    const begun = Promise.race(connecting).then(async () => {
      if (this.stopping.signal.aborted) return;
      presence.start();
      this.alerts.start();
      if (poll) await sweep.poll();
    });
    await Promise.all([...connecting, begun]);
  }

  /** A platform that is down ends the start only if it is the only one. Otherwise the others' games would end with it. */
  private async connect(port: ChatPort, receiver: Receiver): Promise<void> {
    const { ports, log } = this.services;
    const { signal } = this.stopping;
    try {
      await retry(() => port.start(receiver, this.commands), {
        signal,
        when: (error) => ports.size > 1 && error instanceof ChatError && error.kind === 'retry',
        onRetry: ({ message: reason }) =>
          log.warn({ platform: port.platform, reason }, 'A platform is down, and will be tried again'),
      });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** Resolves when nothing is left to do until time passes or somebody acts. */
  idle(): Promise<void> {
    return this.services.activity.idle();
  }

  async stop(): Promise<void> {
    const { ports, presence, sweep } = this.services;
    const drained = (): Promise<unknown> => Promise.race([this.idle(), sleep(GRACE, undefined, { ref: false })]);
    this.stopping.abort();
    sweep.stop();
    presence.stop();
    this.alerts.stop();
    await drained();
    await Promise.allSettled([...ports.values()].map((port) => port.stop()));
    await drained();
  }
}
