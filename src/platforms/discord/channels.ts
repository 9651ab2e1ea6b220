import { createHash } from 'node:crypto';
import { RESTJSONErrorCodes as Code, RequestMethod, Routes, ThreadAutoArchiveDuration } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Place } from '../../base/place.js';
import { ChatError, type Outgoing, type Priority, type Sent } from '../../chat/port.js';
import { type ApiResponse, read, snowflake } from './api.js';
import { isRefusal } from './errors.js';
import { clip } from './markdown.js';
import { messageBody, newMessage } from './message.js';
import { DEFAULT_PACE, type DiscordOptions, LIMITS } from './options.js';
import { MARGIN_MS, type Pacer, Slots } from './pacer.js';
import { type Address, refOfResponse } from './ref.js';

/** Enough for one table to get its DMs together. */
const DM_BURST = 5;
const THREAD_WINDOW_MS = 300_000;
const channelSchema = z.object({ id: snowflake });

function sentOf(response: ApiResponse | null): Sent {
  return response === null ? { kind: 'dropped' } : { kind: 'sent', ref: refOfResponse(response, 'lasting') };
}

/** Messages, DMs and threads made with the bot's own token, which all spend the shared rate limit. */
export class Channels {
  readonly #dms = new LRUCache<string, Promise<string>>({ max: 20_000 });
  readonly #dmOpenings: Slots;
  readonly #dmKeepMs: number;
  readonly #threads = new LRUCache<string, Promise<Place>>({ max: 2000 });
  /** When each slot in the thread quota is free again. */
  readonly #threadQuota: { freeAt: number }[];
  readonly #threadWindowMs: number;

  constructor(
    private readonly pacer: Pacer,
    options: DiscordOptions,
    stopped: AbortSignal,
  ) {
    const speed = options.speed ?? 1;
    const dmsPerMinute = options.dmsPerMinute ?? DEFAULT_PACE.dmsPerMinute;
    const burst = Math.min(DM_BURST, dmsPerMinute);
    this.#dmOpenings = new Slots(burst, stopped);
    this.#dmKeepMs = (burst * 60_000) / dmsPerMinute / speed;
    const length = options.threadsPerFiveMinutes ?? DEFAULT_PACE.threadsPerFiveMinutes;
    this.#threadQuota = Array.from({ length }, () => ({ freeAt: 0 }));
    this.#threadWindowMs = THREAD_WINDOW_MS / speed;
  }

  /** A post reopens an archived thread by itself. */
  async post(channel: string, outgoing: Outgoing): Promise<Sent> {
    // Discord compares nonces across all of the bot's channels.
    const nonce = createHash('sha256').update(`${channel} ${outgoing.key}`).digest('base64url').slice(0, LIMITS.nonce);
    const response = await this.pacer.request(`post ${channel}`, outgoing.priority, () => {
      const card = outgoing.render();
      if (card === null) return null;
      const { body, files } = newMessage(card, 'lasting');
      const fullRoute = Routes.channelMessages(channel);
      return { method: RequestMethod.Post, fullRoute, body: { ...body, nonce, enforce_nonce: true }, files };
    });
    return sentOf(response);
  }

  async edit({ channel, message }: Address, outgoing: Outgoing): Promise<Sent> {
    const method = RequestMethod.Patch;
    const attempt = (): Promise<ApiResponse | null> =>
      this.pacer.request(`edit ${channel}`, outgoing.priority, () => {
        const card = outgoing.render();
        const fullRoute = Routes.channelMessage(channel, message);
        return card && { method, fullRoute, body: messageBody(card, 'lasting') };
      });
    try {
      return sentOf(await attempt());
    } catch (error) {
      if (!isRefusal(error, Code.InvalidActionOnArchivedThread)) throw error;
      const reopening = { method, fullRoute: Routes.channel(channel), body: { archived: false } };
      await this.pacer.fixed(`reopen ${channel}`, outgoing.priority, reopening);
      return sentOf(await attempt());
    }
  }

  async remove({ channel, message }: Address): Promise<void> {
    const request = { method: RequestMethod.Delete, fullRoute: Routes.channelMessage(channel, message) };
    await this.pacer.fixed(`remove ${channel}`, 'tidy', request);
  }

  /** Whatever a person does in their DM names its channel, which saves opening it. */
  learnDm(userId: string, channel: string): void {
    this.#dms.set(userId, Promise.resolve(channel));
  }

  dmChannel(userId: string, priority: Priority): Promise<string> {
    const request = { method: RequestMethod.Post, fullRoute: Routes.userChannels(), body: { recipient_id: userId } };
    const open = async (): Promise<string> => read(channelSchema, await this.pacer.fixed('dm', priority, request)).id;
    return once(this.#dms, userId, () => this.#dmOpenings.use(priority, open, () => this.#dmKeepMs));
  }

  /** With the quota spent this fails at once as `retry`, since the wait can be minutes. */
  openThread(under: Address, title: string): Promise<Place> {
    return once(this.#threads, under.message, async () => {
      if (under.visibility === 'ephemeral') throw new ChatError('forbidden', 'A private reply cannot have a thread.');
      await this.#createThread(under, title);
      // A thread has the id of the message that it hangs from.
      return { channel: under.channel, thread: under.message };
    });
  }

  async #createThread({ channel, message }: Address, title: string): Promise<void> {
    const slot = this.#threadQuota.reduce((a, b) => (b.freeAt < a.freeAt ? b : a));
    const waitMs = slot.freeAt - Date.now();
    if (waitMs > 0) throw new ChatError('retry', 'Discord allows no more new threads for now.', waitMs);
    slot.freeAt = Date.now() + this.#threadWindowMs;
    const name = clip(title.trim() || 'Chiptable', LIMITS.threadName);
    const body = { name, auto_archive_duration: ThreadAutoArchiveDuration.OneDay };
    try {
      // Threads are opened one at a time, so that a class's threads leave the global limit to its cards.
      await this.pacer.fixed('thread', 'result', {
        method: RequestMethod.Post,
        fullRoute: Routes.threads(channel, message),
        body,
      });
      slot.freeAt = Date.now() + this.#threadWindowMs + MARGIN_MS;
    } catch (error) {
      slot.freeAt = 0;
      if (!isRefusal(error, Code.ThreadAlreadyCreatedForMessage)) throw error;
    }
  }
}

/** Callers share one attempt, and only a success is remembered. */
function once<T>(cache: LRUCache<string, Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
  const known = cache.get(key);
  if (known) return known;
  const attempt = make();
  cache.set(key, attempt);
  attempt.catch(() => cache.delete(key));
  return attempt;
}
