import type { Card } from '../chat/card.js';
import type { Log } from '../chat/log.js';
import {
  ChatError,
  type ChatPort,
  type Destination,
  type MessageRef,
  type Parcel,
  type Priority,
  type Sent,
} from '../chat/port.js';
import { MINUTE } from '../table/options.js';
import type { Backoff } from './backoff.js';
import type { Clock } from './clock.js';
import { digestOf, FAILED, type Post, type Slip } from './post.js';
import type { Slips } from './slips.js';

const RANK: Readonly<Record<Priority, number>> = { prompt: 0, result: 1, tidy: 2 };
/** An error that we cannot class is taken as final after this many tries. */
const UNKNOWN_TRIES = 5;
/** Asking again and again gets a bot banned, but somebody may be mending its permissions. */
const CLOSED_FOR = MINUTE;

/** One attempt at one message. Until its card is drawn it only waits for a slot, and can be called off. */
interface Trip {
  readonly priority: Priority;
  drawn: { readonly post: Post; readonly digest: string; readonly at: number } | null;
  calledOff: boolean;
}

export interface CourierWorld {
  readonly streamId: string;
  readonly port: ChatPort;
  readonly slips: Slips;
  readonly backoff: Backoff;
  readonly clock: Clock;
  readonly log: Log;
  /** Runs work in the background, and sweeps the stream again when it ends. */
  launch(work: () => Promise<void>): void;
}

export function isFinal(error: unknown): boolean {
  return error instanceof ChatError && (error.kind === 'gone' || error.kind === 'forbidden');
}

function editionOf(post: Post, card: Card): string {
  return digestOf(card) + (post.restored?.check ?? '');
}

function copyKey(key: string): string {
  return `${key}:copy`;
}

/** Makes one stream's messages match its posts: at least once, in order, with one send in flight for each. */
export class Courier {
  private posts = new Map<string, Post>();
  private readonly trips = new Map<string, Trip>();
  /** Places that have refused us, and until when they are left alone. */
  private readonly closed = new Map<string, number>();

  constructor(private readonly world: CourierWorld) {}

  /** Starts whatever is missing or out of date. Returns whether anything is left to do. */
  reconcile(wanted: readonly Post[]): boolean {
    const { slips, backoff, clock } = this.world;
    const copies = wanted
      .filter((post) => slips.get(copyKey(post.key)) !== undefined)
      .map((post): Post => ({ ...post, key: copyKey(post.key), manner: 'editOnly', onShown: undefined }));
    this.posts = new Map([...wanted, ...copies].map((post) => [post.key, post]));
    for (const [key, trip] of this.trips) {
      const post = this.posts.get(key);
      if (post === undefined || RANK[post.priority] < RANK[trip.priority]) this.callOff(key);
    }
    // A new message waits for earlier ones to the same reader, unless it is more urgent than they are.
    const ahead = new Map<string, number>();
    let behind = false;
    for (const post of this.posts.values()) {
      const slip = slips.get(post.key);
      if (!this.trips.has(post.key) && !this.isOutOfDate(post, slip)) continue;
      behind = true;
      if (slip === undefined) {
        const lane = JSON.stringify(post.to[0]);
        if ((ahead.get(lane) ?? Number.POSITIVE_INFINITY) <= RANK[post.priority]) continue;
        ahead.set(lane, RANK[post.priority]);
      }
      if (!this.trips.has(post.key) && !backoff.isWaiting(post.key, clock.now())) this.setOff(post);
    }
    return behind || this.trips.size > 0;
  }

  /** Takes a message that its reader is looking at as the one to keep up to date. `digest` is what it shows, if known. */
  async adopt(key: string, ref: MessageRef, digest = ''): Promise<void> {
    const { slips, backoff } = this.world;
    const main = slips.get(key)?.ref ?? null;
    const target = main === null || main === ref ? key : copyKey(key);
    // A click brings a quicker way to edit than the queue that an earlier edit may be waiting in.
    this.callOff(target);
    backoff.clear(target);
    const old = slips.get(target);
    if (old === undefined || old.failed || old.ref !== ref) await slips.set(target, { ref, digest, route: 'reply' });
  }

  private isOutOfDate(post: Post, slip: Slip | undefined): boolean {
    if (slip === undefined) return post.manner !== 'editOnly' && post.to.length > 0;
    if (slip.failed) return false;
    if (post.onShown !== undefined) return true;
    if (post.manner === 'once' || slip.final || slip.ref === null) return false;
    return editionOf(post, post.render(this.world.clock.now())) !== slip.digest;
  }

  private callOff(key: string): void {
    const trip = this.trips.get(key);
    if (trip === undefined || trip.drawn !== null) return;
    trip.calledOff = true;
    this.trips.delete(key);
  }

  private setOff(post: Post): void {
    const { backoff, clock, log, streamId } = this.world;
    const trip: Trip = { priority: post.priority, drawn: null, calledOff: false };
    this.trips.set(post.key, trip);
    this.world.launch(async () => {
      try {
        await this.travel(post, trip);
        backoff.clear(post.key);
      } catch (error) {
        log.warn({ stream: streamId, error: String(error) }, 'A message will be tried again');
        if (!trip.calledOff)
          backoff.fail(post.key, clock.now(), error instanceof ChatError ? (error.retryAfterMs ?? 0) : 0);
      } finally {
        if (!trip.calledOff) this.trips.delete(post.key);
      }
    });
  }

  private parcel({ key, priority }: Post, trip: Trip, prepared?: Card): Parcel {
    const { clock, streamId, slips } = this.world;
    const render: Parcel['render'] = () => {
      const post = this.posts.get(key);
      if (trip.calledOff || post === undefined) return null;
      if (post.manner === 'editOnly' && slips.get(key) === undefined) return null;
      const at = clock.now();
      const card = prepared ?? post.render(at);
      trip.drawn = { post, digest: editionOf(post, card), at };
      return card;
    };
    // A replacement must not be taken for a duplicate of the message that it replaces.
    return { render, priority, key: `${streamId}:${key}:${slips.get(key)?.digest ?? ''}` };
  }

  /** Null if the other side has refused for good. */
  private async attempt(key: string, level: 'debug' | 'warn', call: () => Promise<Sent>): Promise<Sent | null> {
    try {
      return await call();
    } catch (error) {
      const retry = error instanceof ChatError && error.kind === 'retry';
      if (!isFinal(error) && (retry || this.world.backoff.count(key) + 1 < UNKNOWN_TRIES)) throw error;
      this.world.log[level]({ stream: this.world.streamId, error: String(error) }, 'A message was refused');
      return null;
    }
  }

  private async travel(post: Post, trip: Trip): Promise<void> {
    const { port, slips } = this.world;
    const slip = slips.get(post.key);
    if (slip?.ref) {
      const { ref } = slip;
      const sent = await this.attempt(post.key, 'debug', () => port.edit(ref, this.parcel(post, trip)));
      if (sent !== null)
        return this.arrive(trip, sent.kind === 'sent' ? { kind: 'sent', ref } : sent, slip, slip.route ?? 'dm');
      if (trip.calledOff || slips.get(post.key) !== slip) return;
      if (post.onShown === undefined && post.restored === undefined) return slips.set(post.key, { ...slip, ref: null });
    }
    const prepared = await post.prepare?.();
    for (const to of post.to) {
      const sent = await this.send(to, post, trip, prepared);
      if (sent !== null) return this.arrive(trip, sent, slip, to.kind === 'reply' ? 'reply' : 'dm');
      if (to === post.to[0]) await post.onDetour?.();
    }
    if (trip.calledOff || slips.get(post.key) !== slip) return;
    // A card that cannot be restored did arrive once, and what was begun with it goes on.
    await slips.set(post.key, slip && post.restored ? { ...slip, ref: null } : FAILED);
  }

  private async send(to: Destination, post: Post, trip: Trip, prepared?: Card): Promise<Sent | null> {
    const address = JSON.stringify(to);
    const { clock } = this.world;
    if (clock.now() < (this.closed.get(address) ?? 0)) return null;
    trip.drawn = null;
    // Closed DMs are everyday. A channel that refuses us lacks a permission, which the operator can mend.
    const level = to.kind === 'place' ? 'warn' : 'debug';
    const sent = await this.attempt(post.key, level, () => this.world.port.send(to, this.parcel(post, trip, prepared)));
    // A place may take text and still refuse a file.
    if (sent === null && to.kind === 'place' && prepared?.files === undefined)
      this.closed.set(address, clock.now() + CLOSED_FOR);
    return sent;
  }

  private async arrive({ drawn }: Trip, sent: Sent, before: Slip | undefined, route: 'dm' | 'reply'): Promise<void> {
    if (sent.kind === 'dropped' || drawn === null) return;
    const { post, digest, at } = drawn;
    const { slips } = this.world;
    // If the reader opened the card meanwhile, that one stays, and this one is kept up to date beside it.
    const key = slips.get(post.key) === before || slips.get(post.key)?.ref === sent.ref ? post.key : copyKey(post.key);
    await Promise.all([slips.set(key, { ref: sent.ref, digest, route, final: post.final }), post.onShown?.(route, at)]);
  }
}
