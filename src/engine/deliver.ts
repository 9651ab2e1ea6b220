import type { Clock } from '../base/clock.js';
import type { Log } from '../base/log.js';
import { MINUTE } from '../base/time.js';
import type { Card } from '../chat/card.js';
import { withLocalTimes } from '../chat/local-times.js';
import type { MessageRef } from '../chat/platform.js';
import { ChatError, type ChatPort, type Outgoing, type Priority, type Sent } from '../chat/port.js';
import type { Backoff } from './backoff.js';
import type { LatestMessages } from './latest-messages.js';
import { type Address, digestOf, type Post, type PrivateRoute } from './post.js';
import type { Receipts } from './receipts.js';
import { FAILED, type Receipt } from './receipts.js';

const RANK: Readonly<Record<Priority, number>> = { prompt: 0, result: 1, tidy: 2 };
/** An error that we cannot class is taken as final after this many tries. */
const UNKNOWN_TRIES = 5;
/** Asking again and again gets a bot banned, but somebody may be mending its permissions. */
const CLOSED_FOR = MINUTE;

/** One attempt at one message. Until its card is drawn it only waits for a slot, and can be cancelled. */
interface Attempt {
  readonly priority: Priority;
  drawn: { readonly post: Post; readonly digest: string; readonly at: number } | null;
  cancelled: boolean;
}

export interface DeliveryWorld {
  readonly streamId: string;
  /** Where the stream was opened. */
  readonly platform: string;
  readonly ports: ReadonlyMap<string, ChatPort>;
  readonly latestMessages: ReadonlyMap<string, LatestMessages>;
  readonly receipts: Receipts;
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

/** Whose latest message the card may replace. */
function readerOf({ inPlace, to: [first] }: Post): Extract<Address, { kind: 'reply' }> | undefined {
  return inPlace && first?.kind === 'reply' ? first : undefined;
}

/** Makes one stream's messages match its posts: at least once, in order, with one send in flight for each. */
export class Delivery {
  private posts = new Map<string, Post>();
  private readonly attempts = new Map<string, Attempt>();
  /** Places that have refused us, and until when they are left alone. */
  private readonly closed = new Map<string, number>();
  private readonly held = new Set<string>();

  constructor(private readonly world: DeliveryWorld) {}

  /** Starts whatever is missing or out of date. Returns whether anything is left to do. */
  reconcile(wanted: readonly Post[]): boolean {
    const { receipts, backoff, clock } = this.world;
    const copies = wanted
      .filter((post) => receipts.get(copyKey(post.key)) !== undefined)
      .map((post): Post => ({ ...post, key: copyKey(post.key), manner: 'editOnly', onShown: undefined }));
    this.posts = new Map([...wanted, ...copies].map((post) => [post.key, post]));
    for (const [key, attempt] of this.attempts) {
      const post = this.posts.get(key);
      if (post === undefined || RANK[post.priority] < RANK[attempt.priority]) this.cancel(key);
    }
    // A new message waits for earlier ones to the same reader, unless it is more urgent than they are.
    const ahead = new Map<string, number>();
    let behind = false;
    for (const post of this.posts.values()) {
      const receipt = receipts.get(post.key);
      if (post.reserved && receipt?.ref) this.latestOn(receipt)?.reserve(receipt.ref);
      if (!this.attempts.has(post.key) && !this.isOutOfDate(post, receipt)) continue;
      behind = true;
      if (receipt === undefined) {
        const reader = JSON.stringify(post.to[0]);
        if ((ahead.get(reader) ?? Number.POSITIVE_INFINITY) <= RANK[post.priority]) continue;
        ahead.set(reader, RANK[post.priority]);
      }
      if (this.attempts.has(post.key) || backoff.isWaiting(post.key, clock.now())) continue;
      if (receipt?.ref || !this.mustWait(post)) this.begin(post);
    }
    return behind || this.attempts.size > 0;
  }

  /** Takes a message that its reader is looking at as the one to keep up to date. `digest` is what it shows, if known. */
  async adopt(key: string, { platform, ref }: { platform: string; ref: MessageRef }, digest = ''): Promise<void> {
    const { receipts, backoff } = this.world;
    const main = receipts.get(key)?.ref ?? null;
    const target = main === null || main === ref ? key : copyKey(key);
    // A click brings a quicker way to edit than the queue that an earlier edit may be waiting in.
    this.cancel(target);
    backoff.clear(target);
    const old = receipts.get(target);
    if (old === undefined || old.failed || old.ref !== ref)
      await receipts.set(target, { ref, platform, digest, route: 'reply' });
  }

  /** A platform that this bot no longer serves is as good as gone, and the post's next address is tried. */
  private on<T>(
    byPlatform: ReadonlyMap<string, T>,
    { platform = this.world.platform }: { readonly platform?: string },
  ): T {
    const found = byPlatform.get(platform);
    if (found === undefined) throw new ChatError('gone', `This bot does not serve ${platform}.`);
    return found;
  }

  private latestOn({ platform = this.world.platform }: { readonly platform?: string }): LatestMessages | undefined {
    return this.world.latestMessages.get(platform);
  }

  /** Names a post and its copy, among the posts of every stream. */
  private ownerOf(key: string): string {
    return `${this.world.streamId}:${key.replace(/:copy$/, '')}`;
  }

  /** A card that will replace another waits a moment for it. Only once, or a stream of clicks could put it off for ever. */
  private mustWait(post: Post): boolean {
    const { backoff, clock } = this.world;
    const reader = readerOf(post);
    const latest = reader && this.latestOn(reader);
    if (!latest) return false;
    const until = Math.max(this.held.has(post.key) ? 0 : latest.settledAt(reader), latest.busyUntil(reader));
    if (until <= clock.now()) return false;
    this.held.add(post.key);
    backoff.hold(post.key, until);
    return true;
  }

  private isOutOfDate(post: Post, receipt: Receipt | undefined): boolean {
    if (receipt === undefined) return post.manner !== 'editOnly' && post.to.length > 0;
    if (receipt.failed) return false;
    if (post.onShown !== undefined) return true;
    if (post.manner === 'once' || receipt.final || receipt.ref === null) return false;
    // The attempt stores that the message is lost, so that a restart does not write over the newer card.
    if (post.inPlace && this.latestOn(receipt)?.isTakenFrom(receipt.ref, this.ownerOf(post.key))) return true;
    return editionOf(post, post.render(this.world.clock.now())) !== receipt.digest;
  }

  private cancel(key: string): void {
    const attempt = this.attempts.get(key);
    if (attempt === undefined || attempt.drawn !== null) return;
    attempt.cancelled = true;
    this.attempts.delete(key);
  }

  private begin(post: Post): void {
    const { backoff, clock, log, streamId } = this.world;
    const attempt: Attempt = { priority: post.priority, drawn: null, cancelled: false };
    this.attempts.set(post.key, attempt);
    this.world.launch(async () => {
      try {
        await this.deliver(post, attempt);
        backoff.clear(post.key);
      } catch (error) {
        log.warn({ stream: streamId, error: String(error) }, 'A message will be tried again');
        if (!attempt.cancelled)
          backoff.fail(post.key, clock.now(), error instanceof ChatError ? (error.retryAfterMs ?? 0) : 0);
      } finally {
        if (!attempt.cancelled) this.attempts.delete(post.key);
      }
    });
  }

  private outgoing({ key, priority }: Post, attempt: Attempt, prepared?: Card): Outgoing {
    const { clock, streamId, receipts } = this.world;
    const render: Outgoing['render'] = () => {
      const post = this.posts.get(key);
      if (attempt.cancelled || post === undefined) return null;
      if (post.manner === 'editOnly' && receipts.get(key) === undefined) return null;
      const at = clock.now();
      const card = prepared ?? post.render(at);
      attempt.drawn = { post, digest: editionOf(post, card), at };
      return withLocalTimes(card, clock.ahead());
    };
    // A replacement must not be taken for a duplicate of the message that it replaces.
    return { render, priority, key: `${streamId}:${key}:${receipts.get(key)?.digest ?? ''}` };
  }

  /** Null if the other side has refused for good. */
  private async tryCall(key: string, level: 'debug' | 'warn', call: () => Promise<Sent>): Promise<Sent | null> {
    try {
      return await call();
    } catch (error) {
      const retry = error instanceof ChatError && error.kind === 'retry';
      if (!isFinal(error) && (retry || this.world.backoff.count(key) + 1 < UNKNOWN_TRIES)) throw error;
      this.world.log[level]({ stream: this.world.streamId, error: String(error) }, 'A message was refused');
      return null;
    }
  }

  private async deliver(post: Post, attempt: Attempt): Promise<void> {
    const { receipts } = this.world;
    const receipt = receipts.get(post.key);
    if (receipt?.ref) {
      const { ref } = receipt;
      const sent = await this.tryCall(post.key, 'debug', () =>
        this.on(this.world.latestMessages, receipt).edit(ref, this.ownerOf(post.key), this.outgoing(post, attempt)),
      );
      if (sent !== null)
        return this.record(attempt, sent.kind === 'sent' ? { kind: 'sent', ref } : sent, receipt, {
          platform: receipt.platform,
          route: receipt.route ?? 'dm',
        });
      if (attempt.cancelled || receipts.get(post.key) !== receipt) return;
      if (post.onShown === undefined && post.restored === undefined)
        return receipts.set(post.key, { ...receipt, ref: null });
    }
    if (await this.replace(post, attempt, receipt)) return;
    const prepared = await post.prepare?.();
    const reader = readerOf(post);
    // Someone who last acted in their DM is looking there.
    const inDm: Address[] = reader && this.latestOn(reader)?.isInDm(reader) ? [{ ...reader, kind: 'dm' }] : [];
    for (const to of [...inDm, ...post.to]) {
      const sent = await this.send(to, post, attempt, prepared);
      if (sent !== null) {
        if (reader && sent.kind === 'sent' && sent.ref) this.latestOn(reader)?.sent(reader, sent.ref);
        const route = sent.kind === 'sent' && sent.quiet ? 'quiet' : to.kind === 'reply' ? 'reply' : 'dm';
        return this.record(attempt, sent, receipt, { platform: to.platform, route });
      }
      if (to === post.to[0]) await post.onDetour?.();
    }
    if (attempt.cancelled || receipts.get(post.key) !== receipt) return;
    // A card that cannot be restored did arrive once, and what was begun with it goes on.
    await receipts.set(post.key, receipt && post.restored ? { ...receipt, ref: null } : FAILED);
  }

  /** False if there is no message that the card can take the place of. */
  private async replace(post: Post, attempt: Attempt, before: Receipt | undefined): Promise<boolean> {
    const reader = readerOf(post);
    const latest = reader && this.latestOn(reader);
    const ref = reader && latest?.replaceable(reader);
    if (!ref || !latest) return false;
    const route = latest.isInDm(reader) ? 'dm' : 'quiet';
    const outgoing = this.outgoing(post, attempt);
    const sent = await this.tryCall(post.key, 'debug', () => latest.replace(ref, this.ownerOf(post.key), outgoing));
    if (sent !== null) await this.record(attempt, sent, before, { platform: reader.platform, route });
    return sent !== null;
  }

  private async send(to: Address, post: Post, attempt: Attempt, prepared?: Card): Promise<Sent | null> {
    const address = JSON.stringify(to);
    const { clock } = this.world;
    if (clock.now() < (this.closed.get(address) ?? 0)) return null;
    attempt.drawn = null;
    // Closed DMs are everyday. A channel that refuses us lacks a permission, which the operator can mend.
    const level = to.kind === 'place' ? 'warn' : 'debug';
    const sent = await this.tryCall(post.key, level, () =>
      this.on(this.world.ports, to).send(to, this.outgoing(post, attempt, prepared)),
    );
    // A place may take text and still refuse a file.
    if (sent === null && to.kind === 'place' && prepared?.files === undefined)
      this.closed.set(address, clock.now() + CLOSED_FOR);
    return sent;
  }

  private async record(
    { drawn }: Attempt,
    sent: Sent,
    before: Receipt | undefined,
    { platform, route }: { readonly platform?: string; readonly route: PrivateRoute },
  ): Promise<void> {
    if (sent.kind === 'dropped' || drawn === null) return;
    const { post, digest, at } = drawn;
    const { receipts } = this.world;
    // If the reader opened the card meanwhile, that one stays, and this one is kept up to date beside it.
    const key =
      receipts.get(post.key) === before || receipts.get(post.key)?.ref === sent.ref ? post.key : copyKey(post.key);
    await Promise.all([
      receipts.set(key, { ref: sent.ref, platform, digest, route, final: post.final }),
      post.onShown?.(route, at),
    ]);
  }
}
