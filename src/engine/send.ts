import type { Clock } from '../base/clock.js';
import type { Log } from '../base/log.js';
import { MINUTE } from '../base/time.js';
import type { Card } from '../chat/card.js';
import { withLocalTimes } from '../chat/local-times.js';
import { ChatError, type ChatPort, type Outgoing, type Priority, type Sent } from '../chat/port.js';
import type { Backoff } from './backoff.js';
import type { LatestMessages } from './latest-messages.js';
import { type Address, digestOf, type Post, type PrivateRoute } from './post.js';
import type { Receipts } from './receipts.js';
import { FAILED, type Receipt } from './receipts.js';

/** An error that we cannot class is taken as final after this many tries. */
const UNKNOWN_TRIES = 5;
/** Asking again and again gets a bot banned, but somebody may be mending its permissions. */
const CLOSED_FOR = MINUTE;

/** One attempt at one message. Until its card is drawn it only waits for a slot, and can be cancelled. */
export interface Attempt {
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

export function editionOf(post: Post, card: Card): string {
  return digestOf(card) + (post.restored?.check ?? '');
}

export function mainKey(key: string): string {
  return key.replace(/:copy$/, '');
}

export function copyKey(key: string): string {
  return `${key}:copy`;
}

/** Whose latest message the card may replace. */
export function readerOf({ inPlace, to: [first] }: Post): Extract<Address, { kind: 'reply' }> | undefined {
  return inPlace && first?.kind === 'reply' ? first : undefined;
}

/** Carries out one attempt: an edit, else a card in the place of an old one, else a new message to each address in turn. */
export class Sender {
  /** Places that have refused us, and until when they are left alone. */
  private readonly closed = new Map<string, number>();

  /** `current` gives a post as it stands now, since it may change while its attempt waits for a slot. */
  constructor(
    private readonly world: DeliveryWorld,
    private readonly current: (key: string) => Post | undefined,
  ) {}

  /** A platform that this bot no longer serves is as good as gone, and the post's next address is tried. */
  private on<T>(
    byPlatform: ReadonlyMap<string, T>,
    { platform = this.world.platform }: { readonly platform?: string },
  ): T {
    const found = byPlatform.get(platform);
    if (found === undefined) throw new ChatError('gone', `This bot does not serve ${platform}.`);
    return found;
  }

  latestOn({ platform = this.world.platform }: { readonly platform?: string }): LatestMessages | undefined {
    return this.world.latestMessages.get(platform);
  }

  /** Names a post and its copy, among the posts of every stream. */
  ownerOf(key: string): string {
    return `${this.world.streamId}:${mainKey(key)}`;
  }

  private outgoing({ key, priority }: Post, attempt: Attempt, prepared?: Card): Outgoing {
    const { clock, streamId, receipts } = this.world;
    const render: Outgoing['render'] = () => {
      const post = this.current(key);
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

  async deliver(post: Post, attempt: Attempt): Promise<void> {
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
