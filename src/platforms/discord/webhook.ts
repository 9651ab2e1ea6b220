import { RESTJSONErrorCodes as Code, type InternalRequest, MessageFlags, RequestMethod, Routes } from 'discord.js';
import PQueue from 'p-queue';
import { retry, waitAskedBy } from '../../base/retry.js';
import type { MessageRef } from '../../chat/platform.js';
import { ChatError, type Outgoing } from '../../chat/port.js';
import type { ApiResponse, Call } from './api.js';
import { asChatError, isRefusal, stoppedError } from './errors.js';
import { messageBody, newMessage, type Visibility } from './message.js';
import { AT_ONCE, pause } from './pacer.js';
import { refOfResponse } from './ref.js';

/** A token lasts 15 minutes. Half a minute is left for network delays. */
export const TOKEN_LIFE_MS = 14.5 * 60_000;
const DEAD_TOKEN_CODES = [Code.InvalidWebhookToken, Code.UnknownWebhook];
/** The engine does not retry a reply to an input, so we retry once here if Discord asks for no longer a wait than this. */
const SHORT_WAIT_MS = 5000;

export class TokenExpired extends ChatError {
  constructor() {
    super('gone', 'Discord allows a private reply only for 15 minutes after the person last acted.');
  }
}

/** The calls that one acknowledged interaction's token allows. They go one at a time, and cost none of the global limit. */
export class InteractionWebhook {
  readonly #endsAt = Date.now() + TOKEN_LIFE_MS;
  #alive = true;
  readonly #queue = new PQueue({ concurrency: 1 });
  /** When the token's own rate limit next has room. */
  #resetsAt = 0;

  constructor(
    private readonly call: Call,
    private readonly stopped: AbortSignal,
    private readonly application: string,
    private readonly token: string,
    /** Discord is showing "thinking…", and the first reply takes its place. */
    private placeholder: boolean,
  ) {}

  get hasPlaceholder(): boolean {
    return this.placeholder;
  }

  /** For an interaction that Discord says we answered too late. */
  expire(): void {
    this.#alive = false;
  }

  /** Null if the card was no longer wanted. `original` says that it replaced the "thinking…" placeholder. */
  reply(
    render: Outgoing['render'],
    mayFollowUp: boolean,
  ): Promise<{ ref: MessageRef; original: boolean } | 'needsFollowUp' | null> {
    return this.#enqueue(async (send) => {
      if (!this.placeholder && !mayFollowUp) return 'needsFollowUp';
      const card = render();
      if (card === null) return null;
      const { body, files } = newMessage(card, 'ephemeral');
      const original = this.placeholder;
      const response = await send(
        original
          ? { method: RequestMethod.Patch, fullRoute: this.#route('@original'), body, files }
          : {
              method: RequestMethod.Post,
              fullRoute: Routes.webhook(this.application, this.token),
              body: { ...body, flags: MessageFlags.Ephemeral },
              files,
            },
      );
      this.placeholder = false;
      return { ref: refOfResponse(response, 'ephemeral'), original };
    });
  }

  /** `message` is an id, or `@original` for the clicked message or the first reply. False if no longer wanted. */
  edit(message: string, visibility: Visibility, render: Outgoing['render']): Promise<boolean> {
    return this.#enqueue(async (send) => {
      const card = render();
      if (card === null) return false;
      await send({ method: RequestMethod.Patch, fullRoute: this.#route(message), body: messageBody(card, visibility) });
      return true;
    });
  }

  async removePlaceholder(): Promise<void> {
    if (!this.placeholder) return;
    await this.#enqueue(async (send) => {
      if (this.placeholder) await send({ method: RequestMethod.Delete, fullRoute: this.#route('@original') });
      this.placeholder = false;
    });
  }

  #route(message: string): InternalRequest['fullRoute'] {
    return Routes.webhookMessage(this.application, this.token, message);
  }

  #enqueue<T>(work: (send: Call) => Promise<T>): Promise<T> {
    const send = async (request: InternalRequest): Promise<ApiResponse> => {
      const response = await this.call(request);
      this.#resetsAt = performance.now() + response.resetAfterMs;
      return response;
    };
    const attempt = async (): Promise<T> => {
      await pause(this.#resetsAt - performance.now(), this.stopped);
      if (this.stopped.aborted) throw stoppedError();
      if (!this.#alive || Date.now() > this.#endsAt) throw new TokenExpired();
      return work(send).catch((error: unknown) => {
        if (!isRefusal(error, ...DEAD_TOKEN_CODES)) throw error;
        this.expire();
        throw new TokenExpired();
      });
    };
    const when = (error: Error): boolean => asChatError(error).kind === 'retry' && waitAskedBy(error) <= SHORT_WAIT_MS;
    return this.#queue.add(() => retry(attempt, { when, retries: 1, waits: AT_ONCE, signal: this.stopped }));
  }
}
