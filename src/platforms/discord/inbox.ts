import { setTimeout as sleep } from 'node:timers/promises';
import {
  type APIInteractionResponse,
  RESTJSONErrorCodes as Code,
  InteractionResponseType,
  MessageFlags,
  RequestMethod,
  Routes,
} from 'discord.js';
import { LRUCache } from 'lru-cache';
import { KeyedMutex } from '../../base/keyed-mutex.js';
import type { Log } from '../../base/log.js';
import type { Card } from '../../chat/card.js';
import type { Input, Receiver } from '../../chat/input.js';
import type { MessageRef } from '../../chat/platform.js';
import type { Outgoing, Sent } from '../../chat/port.js';
import type { Call } from './api.js';
import { asChatError, isRefusal, Refusal, reasonOf } from './errors.js';
import { type Interaction, inputOf, interactionSchema } from './interaction.js';
import { modalOf } from './modal.js';
import { addressOf } from './ref.js';
import { InteractionWebhook, TOKEN_LIFE_MS, TokenExpired } from './webhook.js';

const ACK_WINDOW_MS = 3000;
/** More unanswered acknowledgements than this means that a whole class has clicked at once. */
const BURST = 16;
const BURST_POLL_MS = 25;
/** A token is some 200 characters, so a full cache is a few megabytes. */
const TOKEN_CACHE = { max: 10_000, ttl: TOKEN_LIFE_MS };
const DEFER_UPDATE: APIInteractionResponse = { type: InteractionResponseType.DeferredMessageUpdate };
const DEFER_REPLY: APIInteractionResponse = {
  type: InteractionResponseType.DeferredChannelMessageWithSource,
  data: { flags: MessageFlags.Ephemeral },
};

/** Acknowledges interactions, hands them on, and remembers their tokens for later private replies and edits. */
export class Inbox {
  readonly #byPerson = new LRUCache<string, InteractionWebhook>(TOKEN_CACHE);
  readonly #byMessage = new LRUCache<MessageRef, { webhook: InteractionWebhook; name: string }>(TOKEN_CACHE);
  readonly #arriving = new KeyedMutex();
  #acknowledging = 0;

  constructor(
    private readonly call: Call,
    private readonly log: Log,
    private readonly stopped: AbortSignal,
  ) {}

  /** Never rejects. */
  async take(payload: unknown, receiver: Receiver): Promise<void> {
    if (this.stopped.aborted) return;
    const parsed = interactionSchema.safeParse(payload);
    if (!parsed.success) {
      return this.log.warn(
        { at: parsed.error.issues[0]?.path.join('.') },
        'Ignored a Discord interaction of an unknown shape',
      );
    }
    try {
      await this.#handle(parsed.data, receiver);
    } catch (error) {
      if (!this.stopped.aborted) this.log.warn({ reason: reasonOf(error) }, 'Could not finish a Discord interaction');
    }
  }

  async replyTo(userId: string, space: string, outgoing: Outgoing): Promise<Sent> {
    const webhook = this.#byPerson.get(`${space} ${userId}`);
    if (webhook === undefined) throw new TokenExpired();
    const ref = await this.#reply(webhook, () => outgoing.render());
    return ref === null ? { kind: 'dropped' } : { kind: 'sent', ref };
  }

  /** Throws `TokenExpired` if no interaction can edit that message. */
  async edit(ref: MessageRef, outgoing: Outgoing): Promise<Sent> {
    const known = this.#byMessage.get(ref);
    if (known === undefined) throw new TokenExpired();
    const edited = await known.webhook.edit(known.name, addressOf(ref).visibility, () => outgoing.render());
    return edited ? { kind: 'sent', ref } : { kind: 'dropped' };
  }

  async #handle(interaction: Interaction, receiver: Receiver): Promise<void> {
    const input = inputOf(interaction);
    const { action, source, sender } = input;
    const form = action.kind === 'click' && action.value === undefined ? receiver.formFor(action.id) : null;
    if (form) {
      await this.#acknowledge(interaction, { type: InteractionResponseType.Modal, data: modalOf(form) });
      return;
    }
    const acknowledged = this.#acknowledge(interaction, source ? DEFER_UPDATE : DEFER_REPLY);
    const usable = await this.#inOrder(sender.userId, acknowledged);
    const webhook = new InteractionWebhook(
      this.call,
      this.stopped,
      interaction.application_id,
      interaction.token,
      !source,
    );
    // A move that we acknowledged too late is still a move, but its token must not replace one that works.
    if (usable) this.#remember(webhook, input);
    else webhook.expire();
    const reply = (card: Card): Promise<MessageRef | null> =>
      this.#reply(webhook, () => card).catch((error: unknown) => Promise.reject(asChatError(error)));
    try {
      await receiver.receive({ ...input, reply });
    } finally {
      if (usable) await webhook.removePlaceholder();
    }
  }

  /** False if the token is known to be dead. A quick failure on the way leaves time for one more try. */
  async #acknowledge({ id, token }: Interaction, body: APIInteractionResponse): Promise<boolean> {
    const request = { method: RequestMethod.Post, fullRoute: Routes.interactionCallback(id, token), body };
    const began = Date.now();
    this.#acknowledging += 1;
    try {
      await this.call(request, ACK_WINDOW_MS).catch((error: unknown) => {
        const worthRepeating = !(error instanceof Refusal) && Date.now() - began < ACK_WINDOW_MS / 2;
        return worthRepeating ? this.call(request, ACK_WINDOW_MS) : Promise.reject(error);
      });
      return true;
    } catch (error) {
      if (isRefusal(error, Code.InteractionHasAlreadyBeenAcknowledged)) return true;
      this.log.warn({ reason: reasonOf(error) }, 'Could not acknowledge a Discord interaction');
      return !(error instanceof Refusal);
    } finally {
      this.#acknowledging -= 1;
    }
  }

  /** Lets a burst be acknowledged first: handling its early clicks could make the late ones miss their three seconds. */
  async #afterBurst(): Promise<void> {
    const until = Date.now() + ACK_WINDOW_MS;
    while (this.#acknowledging > BURST && Date.now() < until) await sleep(BURST_POLL_MS);
  }

  /** Acknowledgements can overtake each other, but a person's choice must arrive before their click on Send. */
  #inOrder<T>(userId: string, acknowledged: Promise<T>): Promise<T> {
    return this.#arriving.run(userId, () => acknowledged.finally(() => this.#afterBurst()));
  }

  #remember(webhook: InteractionWebhook, { sender, source }: Omit<Input, 'reply'>): void {
    if (sender.space !== null) this.#byPerson.set(`${sender.space} ${sender.userId}`, webhook);
    if (source) this.#byMessage.set(source.ref, { webhook, name: '@original' });
  }

  async #reply(webhook: InteractionWebhook, render: Outgoing['render']): Promise<MessageRef | null> {
    const sent = await webhook.reply(render);
    if (sent === null) return null;
    // A quick click may have brought a newer token already.
    if (!this.#byMessage.has(sent.ref)) {
      this.#byMessage.set(sent.ref, { webhook, name: sent.original ? '@original' : addressOf(sent.ref).message });
    }
    return sent.ref;
  }
}
