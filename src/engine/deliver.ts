import { type Waits, waitAskedBy } from '../base/retry.js';
import { SECOND } from '../base/time.js';
import type { MessageRef } from '../chat/platform.js';
import type { Priority } from '../chat/port.js';
import type { Post } from './post.js';
import type { Receipt } from './receipts.js';
import { type Attempt, copyKey, type DeliveryWorld, editionOf, mainKey, readerOf, Sender } from './send.js';

const RANK: Readonly<Record<Priority, number>> = { prompt: 0, result: 1, tidy: 2 };
/** The usual half minute between tries could use up a turn after the platform has recovered. */
const TIMED_WAITS: Waits = { firstMs: SECOND, longestMs: 5 * SECOND };

/** Makes one stream's messages match its posts: at least once, in order, with one send in flight for each. */
export class Delivery {
  private posts = new Map<string, Post>();
  private readonly attempts = new Map<string, Attempt>();
  /** Posts that have already waited once for the card that they replace. */
  private readonly held = new Set<string>();
  /** Posts that were found up to date. A class has thousands, and the same object need not be looked at twice. */
  private readonly upToDate = new Map<string, Post>();
  private readonly sender: Sender;

  constructor(private readonly world: DeliveryWorld) {
    world.receipts.onChange = (key) => this.upToDate.delete(mainKey(key));
    this.sender = new Sender(world, (key) => this.posts.get(key));
  }

  /** Starts whatever is missing or out of date. Returns whether anything is left to do. */
  reconcile(all: readonly Post[]): boolean {
    const { receipts, backoff, clock } = this.world;
    const wanted = all.filter((post) => this.upToDate.get(post.key) !== post);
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
      if (post.reserved && receipt?.ref) this.sender.latestOn(receipt)?.reserve(receipt.ref);
      if (!this.attempts.has(post.key) && !this.isOutOfDate(post, receipt)) {
        if (this.staysUpToDate(post, receipt)) this.upToDate.set(post.key, post);
        continue;
      }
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
    if ((this.posts.get(key) ?? this.upToDate.get(key))?.inPlace)
      this.sender.latestOn({ platform })?.clickedAs(ref, this.sender.ownerOf(key));
    const old = receipts.get(target);
    if (old === undefined || old.failed || old.ref !== ref)
      await receipts.set(target, { ref, platform, digest, route: 'reply' });
  }

  /** A card that will replace another waits a moment for it. Only once, or a stream of clicks could put it off for ever. */
  private mustWait(post: Post): boolean {
    const { backoff, clock } = this.world;
    const reader = readerOf(post);
    const latest = reader && this.sender.latestOn(reader);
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
    if (post.inPlace && this.sender.latestOn(receipt)?.isTakenFrom(receipt.ref, this.sender.ownerOf(post.key)))
      return true;
    return editionOf(post, post.render(this.world.clock.now())) !== receipt.digest;
  }

  /** Whether only a new post or a new receipt could put it out of date. Another card may yet take an `inPlace` one's message. */
  private staysUpToDate(post: Post, receipt: Receipt | undefined): boolean {
    const canBeTaken = post.inPlace && receipt?.ref && !receipt.final;
    return post.reused === true && !post.reserved && !canBeTaken && !this.posts.has(copyKey(mainKey(post.key)));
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
        await this.sender.deliver(post, attempt);
        backoff.clear(post.key);
      } catch (error) {
        log.warn({ stream: streamId, error: String(error) }, 'A message will be tried again');
        const waits = post.timed ? TIMED_WAITS : undefined;
        if (!attempt.cancelled) backoff.fail(post.key, clock.now(), waitAskedBy(error), waits);
      } finally {
        if (!attempt.cancelled) this.attempts.delete(post.key);
      }
    });
  }
}
