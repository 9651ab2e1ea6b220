import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Log } from '../chat/log.js';
import { ChatError, type ChatPort } from '../chat/port.js';
import type { Store, StreamIdentity } from '../store/store.js';
import { MINUTE, SECOND } from '../table/options.js';
import type { Activity } from './activity.js';
import { Backoff } from './backoff.js';
import type { Clock } from './clock.js';
import { Courier } from './deliver.js';
import type { Job, Plan } from './post.js';
import { Slips } from './slips.js';

/** The poll only backs up the nudges, and wakes streams that have slept for long. */
const POLL_EVERY = 5 * SECOND;
/** A stream that will wake sooner than this keeps its own timer. */
const STAY_FOR = 5 * MINUTE;
const PASS = 'pass';
/** A stream that fails to load is swept all the same, and its pass reports the failure. */
const ignore = (): void => {};

export type Stream = Pick<StreamIdentity, 'id' | 'kind' | 'platform'>;

export interface SweepWorld {
  readonly store: Store;
  readonly clock: Clock;
  readonly log: Log;
  readonly activity: Activity;
  readonly ports: ReadonlyMap<string, ChatPort>;
  /** Fires what is due, and says what the stream now calls for. Null if it is gone. */
  plan(stream: Stream, slips: Slips): Promise<Plan | null>;
  onAsleep(stream: Stream): void;
}

interface Mail {
  readonly slips: Slips;
  readonly courier: Courier;
}

/** What memory holds of a stream while it has work in hand. */
interface Visit {
  readonly stream: Stream;
  readonly port: ChatPort;
  readonly backoff: Backoff;
  readonly jobs: Set<string>;
  mail: Promise<Mail> | null;
  loans: number;
  passing: boolean;
  nudged: boolean;
  cancelTimer: (() => void) | null;
}

/** Derives all work from state. A restart is just the first sweep, and a failing stream backs off alone. */
export class Sweep {
  private readonly visits = new Map<string, Visit>();
  private cancelPoll: (() => void) | null = null;
  private stopped = false;

  constructor(private readonly world: SweepWorld) {}

  get size(): number {
    return this.visits.size;
  }

  isVisiting(id: string): boolean {
    return this.visits.has(id);
  }

  poll(): Promise<void> {
    const { store, clock, log, activity, ports } = this.world;
    return activity.track(async () => {
      try {
        const due = await store.streams.due(clock.now(), [...ports.keys()]);
        // One at a time, so that a click after a restart does not queue behind the reading of every stream.
        for (const stream of due) {
          if (!this.stopped && !this.visits.has(stream.id)) await this.withMail(stream, ignore).catch(ignore);
        }
      } catch (error) {
        log.error({ error: String(error) }, 'The database could not be polled');
      }
      if (!this.stopped) this.cancelPoll = clock.at(clock.now() + POLL_EVERY, () => void this.poll());
    });
  }

  stop(): void {
    this.stopped = true;
    this.cancelPoll?.();
    for (const visit of this.visits.values()) visit.cancelTimer?.();
  }

  nudge(stream: Stream): void {
    const visit = this.visitOf(stream);
    if (visit === null || this.stopped) return;
    visit.nudged = true;
    if (visit.passing) return;
    visit.passing = true;
    void this.world.activity.track(async () => {
      while (visit.nudged && !this.stopped) {
        // Waiting a turn of the event loop lets acknowledgements through, and folds a burst of commits into one pass.
        await nextTurn();
        visit.nudged = false;
        if (!this.stopped) await this.guardedPass(visit);
      }
      visit.passing = false;
    });
  }

  /** Lends a stream's receipts and courier, then sweeps it. */
  async withMail<T>(stream: Stream, use: (mail: Mail) => Promise<T> | T): Promise<T | null> {
    const visit = this.visitOf(stream);
    if (visit === null) return null;
    visit.loans += 1;
    try {
      return await use(await this.mailOf(visit));
    } finally {
      visit.loans -= 1;
      this.nudge(stream);
    }
  }

  private visitOf({ id, kind, platform }: Stream): Visit | null {
    const port = this.world.ports.get(platform);
    if (port === undefined) return null;
    const idle = { mail: null, loans: 0, passing: false, nudged: false, cancelTimer: null };
    const visit = this.visits.get(id) ?? {
      stream: { id, kind, platform },
      port,
      backoff: new Backoff(),
      jobs: new Set(),
      ...idle,
    };
    this.visits.set(id, visit);
    return visit;
  }

  private mailOf(visit: Visit): Promise<Mail> {
    const { store, clock, log } = this.world;
    const { stream, port, backoff } = visit;
    const launch = (work: () => Promise<void>): void => this.launch(visit, work);
    visit.mail ??= Slips.load(store, stream.id).then(
      (slips) => ({ slips, courier: new Courier({ streamId: stream.id, port, slips, backoff, clock, log, launch }) }),
      (error: unknown) => {
        visit.mail = null;
        throw error;
      },
    );
    return visit.mail;
  }

  private launch(visit: Visit, work: () => Promise<void>): void {
    void this.world.activity.track(async () => {
      await work();
      if (this.visits.get(visit.stream.id) === visit) this.nudge(visit.stream);
    });
  }

  private startJob(visit: Visit, job: Job): void {
    const { clock, log } = this.world;
    const key = `job:${job.key}`;
    if (visit.jobs.has(key) || visit.backoff.isWaiting(key, clock.now())) return;
    visit.jobs.add(key);
    this.launch(visit, async () => {
      try {
        await job.run();
        visit.backoff.clear(key);
      } catch (error) {
        const askedMs = error instanceof ChatError ? (error.retryAfterMs ?? 0) : 0;
        // A large class is expected to run into the quota of new threads.
        const level = this.stopped || askedMs > 0 ? 'debug' : 'warn';
        log[level]({ stream: visit.stream.id, error: String(error) }, 'Some work will be tried again');
        visit.backoff.fail(key, clock.now(), askedMs);
      }
      visit.jobs.delete(key);
    });
  }

  private async guardedPass(visit: Visit): Promise<void> {
    const { clock, log } = this.world;
    // A wait that ends during the pass may have been too early for it, and still needs its timer.
    const began = clock.now();
    let wakeAt: number | null = null;
    try {
      wakeAt = await this.pass(visit);
      visit.backoff.clear(PASS);
    } catch (error) {
      if (!this.stopped) log.error({ stream: visit.stream.id, error: String(error) }, 'A stream could not be swept');
      visit.backoff.fail(PASS, clock.now());
    }
    visit.cancelTimer?.();
    if (this.stopped || this.visits.get(visit.stream.id) !== visit) return;
    const now = clock.now();
    const next = Math.min(
      wakeAt ?? Number.POSITIVE_INFINITY,
      visit.backoff.nextAt(began) ?? now + STAY_FOR,
      now + STAY_FOR,
    );
    visit.cancelTimer = clock.at(next, () => this.nudge(visit.stream));
  }

  /** Returns when to look again. A stream is marked as shown only when it goes to sleep, which saves a write a move. */
  private async pass(visit: Visit): Promise<number | null> {
    const { store, clock } = this.world;
    const { stream } = visit;
    const { slips, courier } = await this.mailOf(visit);
    const plan = await this.world.plan(stream, slips);
    if (this.stopped) return null;
    const behind = courier.reconcile(plan?.posts ?? []);
    for (const job of plan?.jobs ?? []) this.startJob(visit, job);
    const wakeAt = plan?.wakeAt ?? null;
    const busy = (): boolean =>
      behind || visit.nudged || visit.jobs.size + visit.loans > 0 || (plan?.jobs.length ?? 0) > 0;
    if (busy() || (wakeAt !== null && wakeAt < clock.now() + STAY_FOR)) return wakeAt;
    if (plan !== null) await store.streams.settle(stream.id, plan.version, wakeAt);
    if (busy()) return wakeAt;
    this.visits.delete(stream.id);
    this.world.onAsleep(stream);
    return null;
  }
}
