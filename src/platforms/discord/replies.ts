import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Card } from '../../chat/card.js';
import type { Input } from '../../chat/input.js';
import type { MessageRef } from '../../chat/platform.js';
import { ChatError, type Outgoing, type Sent } from '../../chat/port.js';
import { asChatError } from './errors.js';
import type { FollowUps } from './follow-ups.js';
import { addressOf } from './ref.js';
import { type InteractionWebhook, TOKEN_LIFE_MS, TokenExpired } from './webhook.js';

/** A token is some 200 characters, so a full cache is a few megabytes. */
const TOKEN_CACHE = { max: 10_000, ttl: TOKEN_LIFE_MS };
/** A person's next click waits for the reply to their last, so a reply that must queue stops being waited for. */
const QUEUED_AFTER_MS = 1000;
/** Past this many, one person's replies are refused, or they could use up a whole channel's follow-ups. */
const MOST_QUEUED = 5;

/** An acknowledged interaction. `channel` is the parent, for one in a thread. */
export interface Replier {
  readonly webhook: InteractionWebhook;
  readonly channel: string;
  readonly userId: string;
}

/** Private replies and edits, through the tokens of recent interactions. */
export class Replies {
  readonly #byPerson = new LRUCache<string, Replier>(TOKEN_CACHE);
  /** `name` is how that token names the message: by its id, or as `@original`. */
  readonly #byMessage = new LRUCache<MessageRef, { webhook: InteractionWebhook; name: string }>(TOKEN_CACHE);
  readonly #queued = new Map<string, number>();

  constructor(private readonly followUps: FollowUps) {}

  /** `updated` is the clicked message, if the interaction was acknowledged as an update of it. */
  remember(replier: Replier, { space }: Input['sender'], updated: MessageRef | null): void {
    if (space !== null) this.#byPerson.set(`${space} ${replier.userId}`, replier);
    if (updated !== null) this.#byMessage.set(updated, { webhook: replier.webhook, name: '@original' });
  }

  /** Replies to whatever the person last did in that server. */
  async send(userId: string, space: string, outgoing: Outgoing): Promise<Sent> {
    const latest = (): Replier => {
      const replier = this.#byPerson.get(`${space} ${userId}`);
      if (replier === undefined) throw new TokenExpired();
      return replier;
    };
    const ref = await this.#reply(latest, outgoing);
    return ref === null ? { kind: 'dropped' } : { kind: 'sent', ref, quiet: true };
  }

  /** Replies to one input. Null if the reply is still waiting for the channel's limit, and will go out later. */
  async answer(replier: Replier, card: Card): Promise<MessageRef | null> {
    const { userId, webhook } = replier;
    const queued = this.#queued.get(userId) ?? 0;
    const isOwnResponse = webhook.hasPlaceholder;
    if (queued >= MOST_QUEUED && !isOwnResponse)
      throw new ChatError('retry', 'Too many replies to one person are waiting.');
    this.#queued.set(userId, queued + 1);
    let hasLeft = false;
    const render = (): Card => {
      hasLeft = true;
      return card;
    };
    const sent = this.#reply(() => replier, { priority: 'prompt', render })
      .catch((error: unknown) => Promise.reject(asChatError(error)))
      .finally(() => {
        const left = (this.#queued.get(userId) ?? 0) - 1;
        if (left > 0) this.#queued.set(userId, left);
        else this.#queued.delete(userId);
      });
    const waited = sleep(QUEUED_AFTER_MS, undefined, { ref: false });
    return Promise.race([sent, waited.then(() => (hasLeft || isOwnResponse ? sent : null))]);
  }

  /** Throws `TokenExpired` if no interaction can edit that message. */
  async edit(ref: MessageRef, outgoing: Outgoing): Promise<Sent> {
    const known = this.#byMessage.get(ref);
    if (known === undefined) throw new TokenExpired();
    const edited = await known.webhook.edit(known.name, addressOf(ref).visibility, () => outgoing.render());
    return edited ? { kind: 'sent', ref } : { kind: 'dropped' };
  }

  /** `latest` is asked again after a wait, since the person may have clicked meanwhile. */
  async #reply(latest: () => Replier, outgoing: Pick<Outgoing, 'render' | 'priority'>): Promise<MessageRef | null> {
    const attempt = async (mayFollowUp: boolean): Promise<MessageRef | null> => {
      const { webhook, channel } = latest();
      const sent = await webhook.reply(() => outgoing.render(), mayFollowUp);
      if (sent === 'needsFollowUp') return this.followUps.send(channel, outgoing.priority, () => attempt(true));
      if (sent === null) return null;
      // A quick click may have brought a newer token already.
      if (!this.#byMessage.has(sent.ref))
        this.#byMessage.set(sent.ref, { webhook, name: sent.original ? '@original' : addressOf(sent.ref).message });
      return sent.ref;
    };
    return attempt(false);
  }
}
