import { setTimeout as sleep } from 'node:timers/promises';
import {
  type APIInteractionResponse,
  RESTJSONErrorCodes as Code,
  InteractionResponseType,
  MessageFlags,
  RequestMethod,
  Routes,
} from 'discord.js';
import { KeyedMutex } from '../../base/keyed-mutex.js';
import type { Log } from '../../base/log.js';
import { retry } from '../../base/retry.js';
import type { Receiver } from '../../chat/input.js';
import type { Call } from './api.js';
import { isRefusal, Refusal, reasonOf } from './errors.js';
import { type Interaction, inputOf, interactionSchema } from './interaction.js';
import { modalOf } from './modal.js';
import { AT_ONCE, pause } from './pacer.js';
import type { Replies } from './replies.js';
import { InteractionWebhook } from './webhook.js';

const ACK_WINDOW_MS = 3000;
/** More unanswered acknowledgements than this means that a whole class has clicked at once. */
const BURST = 16;
const BURST_POLL_MS = 25;
/** How long "thinking…" waits for a card that comes after its input was handled, such as advice or a class's welcome. */
const PLACEHOLDER_MS = 30_000;
/** However fast the quotas run, a busy machine needs this long to send that card. */
const SHORTEST_PLACEHOLDER_MS = 3000;
const DEFER_UPDATE: APIInteractionResponse = { type: InteractionResponseType.DeferredMessageUpdate };
const DEFER_REPLY: APIInteractionResponse = {
  type: InteractionResponseType.DeferredChannelMessageWithSource,
  data: { flags: MessageFlags.Ephemeral },
};

/** Acknowledges interactions, and hands them on in the order that each person made them. */
export class Inbox {
  readonly #arriving = new KeyedMutex();
  #acknowledging = 0;

  constructor(
    private readonly call: Call,
    private readonly replies: Replies,
    private readonly log: Log,
    private readonly speed: number,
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

  async #handle(interaction: Interaction, receiver: Receiver): Promise<void> {
    const input = inputOf(interaction);
    const { action, source, sender } = input;
    const form = action.kind === 'click' && action.value === undefined ? receiver.formFor(action.id) : null;
    if (form) {
      await this.#acknowledge(interaction, { type: InteractionResponseType.Modal, data: modalOf(form) });
      return;
    }
    const updates = source !== null && !('id' in action && receiver.repliesTo?.(action.id));
    const acknowledged = this.#acknowledge(interaction, updates ? DEFER_UPDATE : DEFER_REPLY);
    // Acknowledgements can overtake each other, but a person's choice must arrive before their click on Send.
    const usable = await this.#arriving.run(sender.userId, () => acknowledged.finally(() => this.#afterBurst()));
    const webhook = new InteractionWebhook(
      this.call,
      this.stopped,
      interaction.application_id,
      interaction.token,
      !updates,
    );
    const replier = { webhook, channel: input.place.channel, userId: sender.userId };
    // A move that we acknowledged too late is still a move, but its token must not replace one that works.
    if (usable) this.replies.remember(replier, sender, updates ? source.ref : null);
    else webhook.expire();
    await receiver.receive({ ...input, reply: (card) => this.replies.answer(replier, card) });
    if (!usable || !webhook.hasPlaceholder) return;
    await pause(Math.max(PLACEHOLDER_MS / this.speed, SHORTEST_PLACEHOLDER_MS), this.stopped);
    await webhook.removePlaceholder();
  }

  /** False if the token is known to be dead. A quick failure on the way leaves time for one more try. */
  async #acknowledge({ id, token }: Interaction, body: APIInteractionResponse): Promise<boolean> {
    const request = { method: RequestMethod.Post, fullRoute: Routes.interactionCallback(id, token), body };
    const began = Date.now();
    this.#acknowledging += 1;
    try {
      const when = (error: Error): boolean => !(error instanceof Refusal) && Date.now() - began < ACK_WINDOW_MS / 2;
      await retry(() => this.call(request, ACK_WINDOW_MS), { when, retries: 1, waits: AT_ONCE });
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
}
