import { KeyedMutex } from '../../base/keyed-mutex.js';
import { ownTurn } from '../../base/own-turn.js';
import type { Priority } from '../../chat/port.js';
import { stopped, toChatError } from './errors.js';
import { DEFAULT_LIMITS, type SlackOptions } from './options.js';
import { Quota, type Release } from './quota.js';

/** Calls a minute: Slack's Tier 3 is 50 and Tier 4 is 100. `views.open` is absent because it cannot wait. */
export const METHOD_LIMITS = {
  'chat.update': 50,
  'chat.postEphemeral': 100,
  'conversations.open': 50,
  'users.info': 100,
  'files.getUploadURLExternal': 100,
  'files.completeUploadExternal': 100,
} as const;
export type Method = keyof typeof METHOD_LIMITS;

const MINUTE_MS = 60_000;
/** A third of the minute's posts may go at once, which at the default is a card each for a class of 100. */
const WORKSPACE_BURST = 1 / 3;
/** Slack allows "short bursts" in a channel. Three covers a result followed by a prompt. */
const CHANNEL_BURST = 3;
/** Anything but a prompt may use only this share of a budget. */
const BACKGROUND_SHARE = 0.5;
/** From this load on, a DM goes through a response_url if it has one, which leaves posts for the DMs that have none. */
const TIGHT_LOAD = 0.5;

/** A call to make once its slots are granted. Null means that it was no longer wanted, and spent nothing. */
type Call<T> = () => Promise<T | null>;

interface Budget {
  readonly whole: Quota;
  readonly background: Quota;
}

export interface Conversation {
  readonly key: string;
  readonly direct: boolean;
}

/** Keeps calls within Slack's rate limits: the workspace's, each conversation's and each method's. */
export class Pacer {
  private readonly speed: number;
  private readonly channelWindowMs: number;
  private readonly workspace: Budget;
  private readonly methods = new Map<Method, Budget>();
  private readonly conversations = new Map<string, Quota>();
  /** Posts in one conversation go one at a time, so that they show in order. */
  private readonly inOrder = new KeyedMutex();
  private readonly gates = new Map<string, Quota>();
  private closed = false;

  constructor({ limits, speed = 1 }: Pick<SlackOptions, 'limits' | 'speed'>) {
    this.speed = speed;
    const perChannel = limits?.channelPostsPerMinute ?? DEFAULT_LIMITS.channelPostsPerMinute;
    this.channelWindowMs = (CHANNEL_BURST * MINUTE_MS) / perChannel / speed;
    const posts = limits?.postsPerMinute ?? DEFAULT_LIMITS.postsPerMinute;
    const size = Math.max(1, Math.floor(posts * WORKSPACE_BURST));
    this.workspace = this.budget(size, (size * MINUTE_MS) / posts);
  }

  get isTight(): boolean {
    return this.workspace.whole.load >= TIGHT_LOAD;
  }

  /** A new post anywhere would have to wait. */
  get isFull(): boolean {
    return this.workspace.whole.load >= 1;
  }

  /** A new post in this conversation would have to wait. */
  isCrowded(key: string): boolean {
    return (this.conversations.get(key)?.load ?? 0) >= 1;
  }

  hasRoomFor(method: Method): boolean {
    return this.budgetOf(method).whole.load < 1;
  }

  /** A `chat.postMessage`. */
  post<T>(conversation: Conversation, priority: Priority, call: Call<T>): Promise<T | null> {
    const { whole, background } = this.workspace;
    const own = (): Quota => this.quotaOf(conversation.key);
    const share = priority === 'prompt' ? [] : [() => background];
    const gate = priority === 'tidy' ? [() => this.gateOf(conversation.key)] : [];
    // The order of claims matters. A post to a busy channel waits for that channel first, so it holds no workspace slot
    // meanwhile. A post to a DM claims the DM late, so that it does not keep the person's next prompt waiting.
    const quotas = conversation.direct ? [...share, own, () => whole] : [...gate, own, ...share, () => whole];
    const inTurn = (): Promise<T | null> =>
      this.inOrder.run(conversation.key, () => (this.closed ? Promise.reject(stopped()) : call()));
    // A 429 does not say which limit was hit. We never crowd one DM, so there it must be the workspace's.
    return this.spend(quotas, priority, inTurn, conversation.direct ? () => whole : own);
  }

  call<T>(method: Method, priority: Priority, call: Call<T>): Promise<T | null> {
    const { whole, background } = this.budgetOf(method);
    const quotas = priority === 'tidy' ? [() => background, () => whole] : [() => whole];
    return this.spend(quotas, priority, call, () => whole);
  }

  assertOpen(): void {
    if (this.closed) throw stopped();
  }

  close(): void {
    this.closed = true;
    for (const { whole, background } of [this.workspace, ...this.methods.values()]) {
      whole.close();
      background.close();
    }
    for (const quota of this.conversations.values()) quota.close();
    for (const gate of this.gates.values()) gate.close();
  }

  /** Each quota is looked up only as it is claimed, because an idle conversation's is thrown away. */
  private async spend<T>(
    quotas: readonly (() => Quota)[],
    priority: Priority,
    call: Call<T>,
    limited: () => Quota,
  ): Promise<T | null> {
    const releases: Release[] = [];
    let spent = true;
    try {
      for (const quota of quotas) {
        this.assertOpen();
        releases.push(await quota().claim(priority));
      }
      await ownTurn();
      const result = await call();
      spent = result !== null;
      return result;
    } catch (cause) {
      const error = toChatError(cause, this.speed);
      if (error.retryAfterMs !== null) limited().pause(error.retryAfterMs);
      throw error;
    } finally {
      for (const release of releases) release(spent);
    }
  }

  private budget(size: number, windowMs: number): Budget {
    const scaled = windowMs / this.speed;
    return { whole: new Quota(size, scaled), background: new Quota(Math.ceil(size * BACKGROUND_SHARE), scaled) };
  }

  private budgetOf(method: Method): Budget {
    const budget = this.methods.get(method) ?? this.budget(METHOD_LIMITS[method], MINUTE_MS);
    this.methods.set(method, budget);
    return budget;
  }

  /** Lets one `tidy` post at a time claim a channel's slots. More could take them all while waiting for the workspace's. */
  private gateOf(key: string): Quota {
    const gate = this.gates.get(key) ?? new Quota(1, 0, () => this.gates.delete(key));
    this.gates.set(key, gate);
    return gate;
  }

  private quotaOf(key: string): Quota {
    const quota =
      this.conversations.get(key) ??
      new Quota(CHANNEL_BURST, this.channelWindowMs, () => this.conversations.delete(key));
    this.conversations.set(key, quota);
    return quota;
  }
}
