import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from '../base/clock.js';
import type { Log } from '../base/log.js';
import { waitAskedBy } from '../base/retry.js';
import { MINUTE, SECOND } from '../base/time.js';
import type { ChatPort } from '../chat/port.js';
import type { Store, StreamIdentity } from '../store/store.js';
import type { Activity } from './activity.js';
import { Backoff } from './backoff.js';
import { Delivery } from './deliver.js';
import { LatestMessages } from './latest-messages.js';
import type { Job, Plan } from './post.js';
import { Receipts } from './receipts.js';

/** Each commit starts a sweep of its stream. The poll finds what that misses: a restart, and a deadline hours away. */
const POLL_EVERY = 5 * SECOND;
/** A stream that will wake sooner than this keeps its own timer. */
const STAY_FOR = 5 * MINUTE;
/** A stream with this many posts is large. A class of 1,000 has thousands. */
const MANY_POSTS = 100;
/** A pass after each commit would leave no time for clicks, so a large stream rests for some times as long as one takes. */
const REST_MS_A_POST = 0.08;
/** Waking replays a stream and draws every card, so a large one stays awake this long after a change. */
const LINGER = MINUTE;
const PASS = 'pass';
/** A stream that fails to load is swept all the same, and its pass reports the failure. */
const ignore = (): void => {};

export type Stream = Pick<StreamIdentity, 'id' | 'kind' | 'platform'>;

export interface SweepWorld {
  readonly store: Store;
  readonly clock: Clock;
  readonly log: Log;
  readonly activity: Activity;
  /** Whether a large stream rests between passes. A fast clock has no use for it. */
  readonly throttle: boolean;
  readonly ports: ReadonlyMap<string, ChatPort>;
  /** Applies any deadline that has passed, and lists the messages and jobs that the stream needs. Null if it was deleted. */
  plan(stream: Stream, receipts: Receipts): Promise<Plan | null>;
  onAsleep(stream: Stream): void;
}

interface Outbox {
  readonly receipts: Receipts;
  readonly delivery: Delivery;
}

/** What is kept in memory for a stream that has messages or jobs under way. A restart needs none of it. */
interface ActiveStream {
  readonly stream: Stream;
  readonly backoff: Backoff;
  readonly jobs: Set<string>;
  outbox: Promise<Outbox> | null;
  borrowers: number;
  passing: boolean;
  nudged: boolean;
  /** In real time, as `performance.now()` counts it. */
  restsUntil: number;
  /** The latest version that a pass has met, and when. */
  changed: { readonly version: number; readonly at: number } | null;
  cancelTimer: (() => void) | null;
}

/**
 * Looks at a stream (one table or one class) after each change, and starts whatever its state calls for and its receipts
 * do not show as done. Nothing is queued by hand, so a restart is just the first sweep. A stream that fails backs off alone.
 */
export class Sweep {
  private readonly active = new Map<string, ActiveStream>();
  private cancelPoll: (() => void) | null = null;
  private stopped = false;

  /** By platform. */
  readonly latestMessages: ReadonlyMap<string, LatestMessages>;

  constructor(private readonly world: SweepWorld) {
    const { ports, clock } = world;
    this.latestMessages = new Map([...ports].map(([platform, port]) => [platform, new LatestMessages(port, clock)]));
  }

  get size(): number {
    return this.active.size;
  }

  isActive(id: string): boolean {
    return this.active.has(id);
  }

  poll(): Promise<void> {
    const { store, clock, log, activity, ports } = this.world;
    return activity.track(async () => {
      try {
        const due = await store.streams.due(clock.now(), [...ports.keys()]);
        // One at a time, so that a click after a restart does not queue behind the reading of every stream.
        for (const stream of due) {
          if (!this.stopped && !this.active.has(stream.id)) await this.withDelivery(stream, ignore).catch(ignore);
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
    for (const active of this.active.values()) active.cancelTimer?.();
  }

  nudge(stream: Stream): void {
    const active = this.activate(stream);
    if (active === null || this.stopped) return;
    active.nudged = true;
    if (active.passing) return;
    active.passing = true;
    void this.world.activity.track(async () => {
      while (active.nudged && !this.stopped) {
        // Waiting a turn of the event loop lets acknowledgements through, and folds a burst of commits into one pass.
        const restMs = active.restsUntil - performance.now();
        await (restMs > 0 ? sleep(restMs) : nextTurn());
        active.nudged = false;
        if (!this.stopped) await this.guardedPass(active);
      }
      active.passing = false;
    });
  }

  /** Runs `use` with a stream's receipts and delivery, keeping them in memory meanwhile, and then sweeps the stream. */
  async withDelivery<T>(stream: Stream, use: (outbox: Outbox) => Promise<T> | T): Promise<T | null> {
    const active = this.activate(stream);
    if (active === null) return null;
    active.borrowers += 1;
    try {
      return await use(await this.outboxOf(active));
    } finally {
      active.borrowers -= 1;
      this.nudge(stream);
    }
  }

  private activate({ id, kind, platform }: Stream): ActiveStream | null {
    if (!this.world.ports.has(platform)) return null;
    const idle = { outbox: null, borrowers: 0, passing: false, nudged: false, restsUntil: 0, cancelTimer: null };
    const active = this.active.get(id) ?? {
      stream: { id, kind, platform },
      backoff: new Backoff(),
      jobs: new Set(),
      changed: null,
      ...idle,
    };
    this.active.set(id, active);
    return active;
  }

  private outboxOf(active: ActiveStream): Promise<Outbox> {
    const { store, clock, log, ports } = this.world;
    const { stream, backoff } = active;
    const launch = (work: () => Promise<void>): void => this.launch(active, work);
    active.outbox ??= Receipts.load(store, stream.id).then(
      (receipts) => ({
        receipts,
        delivery: new Delivery({
          streamId: stream.id,
          platform: stream.platform,
          ports,
          latestMessages: this.latestMessages,
          receipts,
          backoff,
          clock,
          log,
          launch,
        }),
      }),
      (error: unknown) => {
        active.outbox = null;
        throw error;
      },
    );
    return active.outbox;
  }

  private launch(active: ActiveStream, work: () => Promise<void>): void {
    void this.world.activity.track(async () => {
      await work();
      if (this.active.get(active.stream.id) === active) this.nudge(active.stream);
    });
  }

  private startJob(active: ActiveStream, job: Job): void {
    const { clock, log } = this.world;
    const key = `job:${job.key}`;
    if (active.jobs.has(key) || active.backoff.isWaiting(key, clock.now())) return;
    active.jobs.add(key);
    this.launch(active, async () => {
      try {
        await job.run();
        active.backoff.clear(key);
      } catch (error) {
        const askedMs = waitAskedBy(error);
        // A large class is expected to run into the quota of new threads.
        const level = this.stopped || askedMs > 0 ? 'debug' : 'warn';
        log[level]({ stream: active.stream.id, error: String(error) }, 'Some work will be tried again');
        active.backoff.fail(key, clock.now(), askedMs);
      }
      active.jobs.delete(key);
    });
  }

  private async guardedPass(active: ActiveStream): Promise<void> {
    const { clock, log } = this.world;
    // A wait that ends during the pass may have been too early for it, and still needs its timer.
    const began = clock.now();
    let wakeAt: number | null = null;
    try {
      wakeAt = await this.pass(active);
      active.backoff.clear(PASS);
    } catch (error) {
      if (!this.stopped) log.error({ stream: active.stream.id, error: String(error) }, 'A stream could not be swept');
      active.backoff.fail(PASS, clock.now());
    }
    active.cancelTimer?.();
    if (this.stopped || this.active.get(active.stream.id) !== active) return;
    const now = clock.now();
    const next = Math.min(
      wakeAt ?? Number.POSITIVE_INFINITY,
      active.backoff.nextAt(began) ?? now + STAY_FOR,
      now + STAY_FOR,
    );
    active.cancelTimer = clock.at(next, () => this.nudge(active.stream));
  }

  /** Sets a large stream's rest, and returns when it may next go to sleep. */
  private paceLarge(active: ActiveStream, { posts, version }: Plan): number {
    const { clock, throttle } = this.world;
    if (throttle) active.restsUntil = performance.now() + posts.length * REST_MS_A_POST;
    if (active.changed?.version !== version) active.changed = { version, at: clock.now() };
    return active.changed.at + LINGER;
  }

  /** Returns when to look again. A stream is marked as shown only when it goes to sleep, which saves a write a move. */
  private async pass(active: ActiveStream): Promise<number | null> {
    const { store, clock } = this.world;
    const { stream } = active;
    const { receipts, delivery } = await this.outboxOf(active);
    const plan = await this.world.plan(stream, receipts);
    if (this.stopped) return null;
    const behind = delivery.reconcile(plan?.posts ?? []);
    for (const job of plan?.jobs ?? []) this.startJob(active, job);
    const lingersUntil = plan !== null && plan.posts.length >= MANY_POSTS ? this.paceLarge(active, plan) : 0;
    const wakeAt = plan?.wakeAt ?? null;
    if (lingersUntil > clock.now()) return Math.min(lingersUntil, wakeAt ?? lingersUntil);
    const busy = (): boolean =>
      behind || active.nudged || active.jobs.size + active.borrowers > 0 || (plan?.jobs.length ?? 0) > 0;
    if (busy() || (wakeAt !== null && wakeAt < clock.now() + STAY_FOR)) return wakeAt;
    if (plan !== null) await store.streams.settle(stream.id, plan.version, wakeAt);
    if (busy()) return wakeAt;
    this.active.delete(stream.id);
    this.world.onAsleep(stream);
    return null;
  }
}
