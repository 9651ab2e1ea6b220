import { RESTJSONErrorCodes as Code, type InternalRequest, MessageFlags, RequestMethod, Routes } from 'discord.js';
import type { MessageRef } from '../../chat/platform.js';
import { ChatError, type Outgoing } from '../../chat/port.js';
import type { Answer, Call } from './api.js';
import { asChatError, isRefusal, stoppedError } from './errors.js';
import { messageBody, newMessage, type Visibility } from './message.js';
import { pause, waitAskedBy } from './pacer.js';
import { refOfAnswer } from './ref.js';

/** A token lasts 15 minutes. The rest is for the time that it spent reaching us, and that a call spends leaving. */
export const TOKEN_LIFE_MS = 14.5 * 60_000;
const DEAD_TOKEN_CODES = [Code.InvalidWebhookToken, Code.UnknownWebhook];
/** Nobody repeats a reply for us, so a failure that asks for no longer a wait than this gets a second try. */
const SHORT_WAIT_MS = 5000;

export class TokenLost extends ChatError {
  constructor() {
    super('gone', 'Discord allows a private reply only for 15 minutes after the person last acted.');
  }
}

/** The calls that one acknowledged interaction's token allows. They go one at a time, and cost none of the shared limit. */
export class Exchange {
  readonly #endsAt = Date.now() + TOKEN_LIFE_MS;
  #alive = true;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly call: Call,
    private readonly stopped: AbortSignal,
    private readonly application: string,
    private readonly token: string,
    /** Discord is showing "thinking…", and the first reply takes its place. */
    private placeholder: boolean,
  ) {}

  /** For an interaction that Discord says we answered too late. */
  expire(): void {
    this.#alive = false;
  }

  /** Gives the new message, and how this token names it; or null if the parcel was no longer wanted. */
  reply(render: Outgoing['render']): Promise<{ ref: MessageRef; original: boolean } | null> {
    return this.#inTurn(async (send) => {
      const card = render();
      if (card === null) return null;
      const { body, files } = newMessage(card, 'ephemeral');
      const original = this.placeholder;
      const answer = await send(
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
      return { ref: refOfAnswer(answer, 'ephemeral'), original };
    });
  }

  /** `message` is an id, or `@original` for the clicked message or the first reply. False if no longer wanted. */
  edit(message: string, visibility: Visibility, render: Outgoing['render']): Promise<boolean> {
    return this.#inTurn(async (send) => {
      const card = render();
      if (card === null) return false;
      await send({ method: RequestMethod.Patch, fullRoute: this.#route(message), body: messageBody(card, visibility) });
      return true;
    });
  }

  async removePlaceholder(): Promise<void> {
    if (!this.placeholder) return;
    await this.#inTurn(async (send) => {
      if (this.placeholder) await send({ method: RequestMethod.Delete, fullRoute: this.#route('@original') });
      this.placeholder = false;
    });
  }

  #route(message: string): InternalRequest['fullRoute'] {
    return Routes.webhookMessage(this.application, this.token, message);
  }

  #inTurn<T>(work: (send: Call) => Promise<T>): Promise<T> {
    let restMs = 0;
    const send = async (request: InternalRequest): Promise<Answer> => {
      const answer = await this.call(request);
      restMs = answer.restMs;
      return answer;
    };
    const attempt = async (isLast: boolean): Promise<T> => {
      if (this.stopped.aborted) throw stoppedError();
      if (!this.#alive || Date.now() > this.#endsAt) throw new TokenLost();
      try {
        return await work(send);
      } catch (error) {
        const waitMs = waitAskedBy(error);
        if (isRefusal(error, ...DEAD_TOKEN_CODES)) this.expire();
        else if (isLast || asChatError(error).kind !== 'retry' || waitMs > SHORT_WAIT_MS) throw error;
        await pause(waitMs, this.stopped);
        return attempt(true);
      }
    };
    const outcome = this.#queue.then(() => attempt(false));
    this.#queue = outcome.catch(() => undefined).then(() => pause(restMs, this.stopped));
    return outcome;
  }
}
