import { setTimeout as sleep } from 'node:timers/promises';
import { App, SocketModeReceiver } from '@slack/bolt';
import { z } from 'zod';
import { retry, waitAfter } from '../../base/retry.js';
import { ChatError } from '../../chat/port.js';
import { stopped, toChatError, tokenFailure } from './errors.js';
import { type SlackOptions, timeoutOf } from './options.js';
import type { Identity } from './payloads.js';
import { clientOptions, sdkLogger } from './web.js';

/** `apps.connections.open` is Tier 1: one a minute, with a small burst. */
const WAITS = { firstMs: 1000, longestMs: 60_000 };

/** Every few hours Slack says that it will soon close a connection. A warning comes about ten seconds ahead. */
const renewalSchema = z.object({ type: z.literal('disconnect'), reason: z.enum(['warning', 'refresh_requested']) });

function asksForRenewal(data: unknown): boolean {
  try {
    return String(data).includes('"disconnect"') && renewalSchema.safeParse(JSON.parse(String(data))).success;
  } catch {
    return false;
  }
}

/**
 * Bolt in Socket Mode. We reconnect it ourselves: the SDK does so inside an event listener, where a revoked token or
 * a failed request becomes an unhandled rejection that ends the process, and it idles five seconds before it tries.
 */
export class Connection {
  private readonly app: App;
  private readonly socket: SocketModeReceiver['client'];
  private readonly life = new AbortController();
  private connectedAt: number | null = null;
  /** How many connections in a row have dropped soon after they opened. */
  private earlyDrops = 0;
  private reconnecting = false;

  constructor(
    private readonly options: SlackOptions,
    identity: Identity,
    take: (body: unknown) => Promise<void>,
  ) {
    const { log, appToken, botToken } = options;
    const logger = sdkLogger(log);
    const installerOptions = { clientOptions: clientOptions(options, log) };
    const receiver = new SocketModeReceiver({ appToken, logger, autoReconnectEnabled: false, installerOptions });
    this.socket = receiver.client;
    this.app = new App({
      receiver,
      logger,
      // Given a token instead, Bolt calls auth.test in its constructor, where nobody can catch the failure.
      authorize: async () => ({ botToken, botId: identity.bot_id, botUserId: identity.user_id }),
      clientOptions: clientOptions(options, log),
      convoStore: false,
    });
    this.app.use(async ({ ack, body }) => {
      // A move whose acknowledgement is lost with the socket was still made.
      await ack?.().catch(() => log.warn({ platform: 'slack' }, 'Could not acknowledge an input'));
      await take(body);
    });
    this.app.error(async (error) => log.error({ platform: 'slack', code: error.code }, 'Could not handle an input'));
    this.socket.on('connected', () => {
      this.connectedAt = Date.now();
    });
    this.socket.on('disconnected', () => {
      if (!this.isOnline) return;
      log.warn({ platform: 'slack' }, 'Lost the connection to Slack');
      void this.reconnect();
      this.connectedAt = null;
    });
    // With its own reconnecting off, the SDK hangs up at Slack's warning, and clicks are lost until the next hello.
    // So it is not shown the warning. When it starts again, it keeps the old socket open beside the new one.
    const sdkListeners = this.socket.listeners('ws_message');
    this.socket.removeAllListeners('ws_message').on('ws_message', (data: unknown, isBinary: boolean, from: unknown) => {
      if (from === this.socket.websocket && asksForRenewal(data)) void this.reconnect();
      else for (const listener of sdkListeners) listener(data, isBinary, from);
    });
  }

  get isOnline(): boolean {
    return this.connectedAt !== null && !this.life.signal.aborted;
  }

  async open(): Promise<void> {
    // The SDK would wait for ever on a socket that opens and never says hello.
    const timer = setTimeout(() => void this.socket.disconnect(), 2 * timeoutOf(this.options));
    try {
      await this.app.start();
    } catch (error) {
      if (this.life.signal.aborted) throw stopped();
      if (toChatError(error).kind !== 'unknown') throw tokenFailure('SLACK_APP_TOKEN', error, this.options.speed);
      const reason = error instanceof Error && 'data' in error ? ` ${toChatError(error).message}` : '';
      throw new ChatError('retry', `The WebSocket to Slack did not open.${reason} Does a firewall block it?`);
    } finally {
      clearTimeout(timer);
    }
  }

  async close(): Promise<void> {
    this.life.abort();
    await this.socket.disconnect();
  }

  private async reconnect(): Promise<void> {
    const { log, speed = 1 } = this.options;
    const { signal } = this.life;
    if (this.reconnecting || this.connectedAt === null || signal.aborted) return;
    this.reconnecting = true;
    // Replacing a connection that has lasted should cost no wait.
    if (Date.now() - this.connectedAt > WAITS.longestMs / speed) this.earlyDrops = 0;
    const onRetry = (cause: Error): void => {
      const { kind, message } = toChatError(cause);
      log[kind === 'retry' ? 'warn' : 'error']({ platform: 'slack' }, message);
    };
    try {
      if (this.earlyDrops > 0) await sleep(waitAfter(this.earlyDrops - 1, WAITS) / speed, undefined, { signal });
      this.earlyDrops += 1;
      await retry(() => this.open(), { waits: WAITS, speed, signal, onRetry });
      log.info({ platform: 'slack' }, 'Connected to Slack again');
    } catch {
      // Only closing the connection ends the retries.
    } finally {
      this.reconnecting = false;
    }
  }
}
