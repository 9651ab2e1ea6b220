import { once, setMaxListeners } from 'node:events';
import { RequestMethod, Routes } from 'discord.js';
import type { Place } from '../../base/place.js';
import { retry } from '../../base/retry.js';
import { type BlockReason, type MonitoredPort, SendMonitor } from '../../chat/blocked.js';
import type { CommandSpec } from '../../chat/command.js';
import type { Receiver } from '../../chat/input.js';
import type { MessageRef } from '../../chat/platform.js';
import { ChatError, type ChatPort, type Destination, type Outgoing, type Sent } from '../../chat/port.js';
import { type Api, type Call, createApi, TIMEOUT_MS } from './api.js';
import { BAD_TOKEN, bareToken, fetchApplication, fetchLogins, loginDelayMs, NEW_TOKEN } from './application.js';
import { Channels } from './channels.js';
import { commandTree } from './commands.js';
import { asBlocked, asChatError, isBadToken, reasonOf, stoppedError } from './errors.js';
import { FollowUps } from './follow-ups.js';
import { Gateway } from './gateway.js';
import { Inbox } from './inbox.js';
import { DEFAULT_PACE, type DiscordOptions } from './options.js';
import { Pacer, pause } from './pacer.js';
import { addressOf } from './ref.js';
import { Replies } from './replies.js';
import { TOKEN_LIFE_MS, TokenExpired } from './webhook.js';

/** About a minute of waiting in all. After that, `start` fails as `retry`. */
const START_RETRIES = 6;
/** However fast the quotas run, a busy machine needs this long to answer. */
const SHORTEST_TIMEOUT_MS = 3000;

class DiscordPort implements MonitoredPort {
  readonly platform = 'discord';
  readonly quietReplies = { lastMs: TOKEN_LIFE_MS };
  readonly #stopping = new AbortController();
  readonly #speed: number;
  readonly #botApi: Api;
  /** Kept apart, so that a limit or a bad token on the bot's own calls never delays an acknowledgement. */
  readonly #interactionApi: Api;
  readonly #pacer: Pacer;
  readonly #channels: Channels;
  readonly #replies: Replies;
  readonly #inbox: Inbox;
  readonly #monitor = new SendMonitor(() => performance.now() * this.#speed);
  #gateway: Gateway | null = null;

  constructor(private readonly options: DiscordOptions) {
    const stopped = this.#stopping.signal;
    setMaxListeners(0, stopped);
    this.#speed = options.speed ?? 1;
    const timeoutMs = Math.max(TIMEOUT_MS / this.#speed, SHORTEST_TIMEOUT_MS);
    this.#botApi = createApi(options.apiUrl, bareToken(options.token), timeoutMs);
    this.#interactionApi = createApi(options.apiUrl, null, timeoutMs);
    const perSecond = options.requestsPerSecond ?? DEFAULT_PACE.requestsPerSecond;
    this.#pacer = new Pacer(this.#botApi.call, perSecond, this.#speed, stopped);
    this.#channels = new Channels(this.#pacer, options, stopped);
    const followUps = options.followUpsPerMinute ?? DEFAULT_PACE.followUpsPerMinute;
    this.#replies = new Replies(new FollowUps(followUps, this.#speed, stopped));
    this.#inbox = new Inbox(this.#interactionApi.call, this.#replies, options.log, this.#speed, stopped);
  }

  async start(receiver: Receiver, commands: readonly CommandSpec[]): Promise<void> {
    try {
      await retry(() => this.#withChatErrors(() => this.#connect(receiver, commands)), {
        retries: START_RETRIES,
        speed: this.#speed,
        signal: this.#stopping.signal,
        when: (error) => !isBadToken(error) && asChatError(error).kind === 'retry',
        onRetry: ({ message: reason }, waitMs) =>
          this.options.log.warn({ reason, waitMs }, 'Could not connect to Discord, and will try again'),
      });
    } catch (error) {
      if (isBadToken(error)) throw new ChatError('forbidden', `${BAD_TOKEN} ${NEW_TOKEN}`);
      throw this.#stopping.signal.aborted ? stoppedError() : asChatError(error);
    }
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    this.#botApi.close();
    this.#interactionApi.close();
    await this.#gateway?.close();
  }

  isOnline(): boolean {
    return this.#gateway?.isOnline() ?? false;
  }

  blocked(): BlockReason | null {
    return this.#monitor.blocked;
  }

  send(to: Destination, outgoing: Outgoing): Promise<Sent> {
    return this.#withChatErrors(async () => {
      if (to.kind === 'reply') return this.#replies.send(to.userId, to.space, outgoing);
      if (to.kind === 'place') return this.#post(to.place.thread ?? to.place.channel, outgoing);
      return this.#post(await this.#channels.dmChannel(to.userId, outgoing.priority), outgoing);
    });
  }

  edit(ref: MessageRef, outgoing: Outgoing): Promise<Sent> {
    return this.#withChatErrors(async () => {
      const address = addressOf(ref);
      try {
        return await this.#replies.edit(ref, outgoing);
      } catch (error) {
        // Only the bot's own token can reopen an archived thread.
        const botTokenMayWork = error instanceof TokenExpired || asChatError(error).kind === 'forbidden';
        if (address.visibility === 'ephemeral' || !botTokenMayWork) throw error;
        return this.#channels.edit(address, outgoing);
      }
    });
  }

  remove(ref: MessageRef): Promise<void> {
    return this.#withChatErrors(() => this.#channels.remove(addressOf(ref)));
  }

  openThread(under: MessageRef, title: string): Promise<Place> {
    return this.#withChatErrors(() => this.#channels.openThread(addressOf(under), title));
  }

  #post(channel: string, outgoing: Outgoing): Promise<Sent> {
    const post = (): Promise<Sent> =>
      this.#channels.post(channel, outgoing).catch((error: unknown) => Promise.reject(asBlocked(error)));
    return this.#monitor.send(post, ({ kind }) => kind === 'sent');
  }

  /** Whatever can fail without spending a login comes first. */
  async #connect(receiver: Receiver, commands: readonly CommandSpec[]): Promise<void> {
    const call: Call = (request) => this.#pacer.fixed(request.fullRoute, 'prompt', request);
    const stopped = this.#stopping.signal;
    const { id } = await fetchApplication(call);
    await call({ method: RequestMethod.Put, fullRoute: Routes.applicationCommands(id), body: commandTree(commands) });
    const waitMs = loginDelayMs(await fetchLogins(call));
    if (waitMs > 0) this.options.log.warn({ waitMs }, 'Most of today’s Discord logins are used, so this one waits');
    await pause(waitMs, stopped);
    if (stopped.aborted) throw stoppedError();
    const learning: Receiver = {
      formFor: (buttonId) => receiver.formFor(buttonId),
      repliesTo: (buttonId) => receiver.repliesTo?.(buttonId) ?? false,
      receive: (input) => {
        if (input.direct) this.#channels.learnDm(input.sender.userId, input.place.channel);
        return receiver.receive(input);
      },
    };
    const take = (payload: unknown): void => void this.#inbox.take(payload, learning);
    this.#gateway = new Gateway(this.options, take, () => void this.#reshard(receiver, commands));
    await Promise.race([this.#gateway.open(), once(stopped, 'abort').then(() => Promise.reject(stoppedError()))]);
  }

  async #reshard(receiver: Receiver, commands: readonly CommandSpec[]): Promise<void> {
    const { log } = this.options;
    log.warn({}, 'Discord asks for more shards, so the bot logs in again');
    try {
      await this.#gateway?.close();
      await this.start(receiver, commands);
    } catch (error) {
      if (!this.#stopping.signal.aborted) log.error({ reason: reasonOf(error) }, 'That login failed. Restart the bot');
    }
  }

  async #withChatErrors<T>(work: () => Promise<T>): Promise<T> {
    if (this.#stopping.signal.aborted) throw stoppedError();
    try {
      return await work();
    } catch (error) {
      throw asChatError(error);
    }
  }
}

/** A port serves once: after `stop`, make another. */
export function createDiscordPort(options: DiscordOptions): ChatPort {
  return new DiscordPort(options);
}
