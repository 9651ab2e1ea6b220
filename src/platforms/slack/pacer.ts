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
/** From this load on, what can go another way should, to leave the rest to people who have no other way. */
const TIGHT_LOAD = 0.5;

/** A call to make once its slots are granted. Null means that it was no longer wanted, and spent nothing. */
type Call<T> = () => Promise<T | null>;

interface Budget {
  readonly whole: Quota;
  readonly background: Quota;
}

interface Lane {
  readonly quota: Quota;
  /** The post in flight. Posts in one conversation go one at a time, so that they show in order. */
  last: Promise<unknown>;
}

export interface Conversation {
  readonly key: string;
  readonly direct: boolean;
}

export class Pacer {
  private readonly speed: number;
  private readonly channelWindowMs: number;
  private readonly workspace: Budget;
  private readonly methods = new Map<Method, Budget>();
  private readonly lanes = new Map<string, Lane>();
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

  /** A new post in this conversation would have to wait. */
  isCrowded(key: string): boolean {
    return (this.lanes.get(key)?.quota.load ?? 0) >= 1;
  }

  hasRoomFor(method: Method): boolean {
    return this.budgetOf(method).whole.load < 1;
  }

  /** A `chat.postMessage`. */
  post<T>(conversation: Conversation, priority: Priority, call: Call<T>): Promise<T | null> {
    const { whole, background } = this.workspace;
    const lane = (): Lane => this.laneOf(conversation.key);
    const own = (): Quota => lane().quota;
    const share = priority === 'prompt' ? [] : [() => background];
    // A channel's backlog waits in its own lane, holding nothing shared. A DM's lane is kept free for its next prompt.
    const gate = priority === 'tidy' ? [() => this.gateOf(conversation.key)] : [];
    const quotas = conversation.direct ? [...share, own, () => whole] : [...gate, own, ...share, () => whole];
    const inTurn = (): Promise<T | null> => {
      const posted = lane().last.then(() => (this.closed ? Promise.reject(stopped()) : call()));
      lane().last = posted.catch(() => {});
      return posted;
    };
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
    for (const { quota } of this.lanes.values()) quota.close();
    for (const gate of this.gates.values()) gate.close();
  }

  /** Each quota is looked up only as it is claimed, because an idle lane is thrown away. */
  private async spend<T>(
    quotas: readonly (() => Quota)[],
    priority: Priority,
    call: Call<T>,
    blamed: () => Quota,
  ): Promise<T | null> {
    const releases: Release[] = [];
    let spent = true;
    try {
      for (const quota of quotas) {
        this.assertOpen();
        releases.push(await quota().claim(priority));
      }
      const result = await call();
      spent = result !== null;
      return result;
    } catch (cause) {
      const error = toChatError(cause, this.speed);
      if (error.retryAfterMs !== null) blamed().pause(error.retryAfterMs);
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

  /** Tidying enters a channel's lane one post at a time. Otherwise it could fill the lane while it waits for the workspace. */
  private gateOf(key: string): Quota {
    const gate = this.gates.get(key) ?? new Quota(1, 0, () => this.gates.delete(key));
    this.gates.set(key, gate);
    return gate;
  }

  private laneOf(key: string): Lane {
    const lane = this.lanes.get(key) ?? {
      quota: new Quota(CHANNEL_BURST, this.channelWindowMs, () => this.lanes.delete(key)),
      last: Promise.resolve(),
    };
    this.lanes.set(key, lane);
    return lane;
  }
}
