import { randomUUID } from 'node:crypto';
import type { Ack } from '../chat-fake.js';
import { afterWindow, WINDOW_MS } from '../chat-window.js';
import { type Gateway, isOpen } from './gateway.js';
import type { Handlers, Request } from './http.js';
import { checkMessage, checkModal, invalid } from './limits.js';
import type { Quotas } from './quotas.js';
import {
  APPLICATION_ID,
  type Channel,
  channelJson,
  EPHEMERAL,
  type Message,
  messageJson,
  type Person,
  Refused,
  type World,
} from './world.js';

export const KINDS = { command: 2, component: 3, submit: 5 };
const RESPONSES = { message: 4, deferredMessage: 5, deferredUpdate: 6, update: 7, modal: 9 };
const TOKEN_LIFE_MS = 15 * 60_000;

interface Interaction {
  readonly id: string;
  readonly kind: number;
  readonly person: Person;
  readonly channel: Channel;
  readonly source?: Message;
  readonly followups: Set<string>;
  at: number;
  state: 'waiting' | 'answered' | 'missed' | 'revoked';
  original?: Message;
  settle(ms: number | null): void;
}

/** Interactions from the moment a person acts: the three-second window, and what the token may do afterwards. */
export class Interactions {
  /** The modal on each user's screen. */
  readonly modals = new Map<string, { modal; channel: Channel; source?: Message }>();
  readonly #byToken = new Map<string, Interaction>();

  constructor(
    private readonly world: World,
    private readonly quotas: Quotas,
    private readonly gateway: Gateway,
  ) {}

  begin(kind: number, person: Person, channel: Channel, data: object, source?: Message) {
    const id = this.world.newId();
    const token = `interaction-token-${randomUUID()}`;
    const user = {
      id: person.id,
      username: `user${person.id.slice(-6)}`,
      global_name: person.name,
      discriminator: '0',
    };
    const member = { user, nick: null, roles: person.roles, permissions: '0', joined_at: '2020-01-01T00:00:00Z' };
    const at = performance.now();
    const socket = this.gateway.dispatch(channel.space, 'INTERACTION_CREATE', {
      id,
      token,
      type: kind,
      data,
      application_id: APPLICATION_ID,
      version: 1,
      locale: 'en-GB',
      ...(channel.space ? { guild_id: channel.space, member, context: 0 } : { user, context: 1 }),
      channel: channelJson(channel),
      channel_id: channel.id,
      message: source && messageJson(source),
      app_permissions: '0',
      entitlements: [],
      authorizing_integration_owners: { 0: channel.space ?? '0' },
    });
    return new Promise<Ack>((resolve) => {
      const settle = (ms: number | null) => {
        cancel();
        interaction.state = ms === null ? 'missed' : 'answered';
        this.world.acks.push({ ms });
        resolve({ ms });
      };
      const miss = () => {
        // A bot that died, or whose socket we cut, is not to blame.
        if (socket && isOpen(socket))
          this.world.violations.push('An interaction was not acknowledged within 3 seconds.');
        settle(null);
      };
      const cancel = afterWindow(miss);
      const interaction: Interaction = {
        id,
        kind,
        person,
        channel,
        source,
        at,
        state: 'waiting',
        followups: new Set(),
        settle,
      };
      this.#byToken.set(token, interaction);
      if (!socket) miss();
    });
  }

  /** As if that much more time had passed for every token. */
  age(ms: number) {
    for (const interaction of this.#byToken.values()) interaction.at -= ms;
  }

  /** Unlike old age, the bot could not have known, so using such a token is no violation. */
  revoke() {
    for (const interaction of this.#byToken.values())
      if (interaction.state === 'answered') interaction.state = 'revoked';
  }

  abandon() {
    for (const interaction of this.#byToken.values()) if (interaction.state === 'waiting') interaction.settle(null);
  }

  routes(): Handlers {
    const edit = (request: Request) => {
      const message = this.#messageOf(request);
      checkMessage(request.body, request.files);
      if (message.channel.archived && !message.ephemeralTo) throw new Refused(400, 50083, 'Thread is archived');
      return this.world.write(message, request.body, request.files);
    };
    const remove = (request: Request) => void this.world.messages.delete(this.#messageOf(request).id);
    return {
      'POST /interactions/{interaction_id}/{interaction_token}/callback': (request) => this.#respond(request),
      'POST /webhooks/{webhook_id}/{webhook_token}': (request) => this.#followUp(request),
      'PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original': edit,
      'PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}': edit,
      'DELETE /webhooks/{webhook_id}/{webhook_token}/messages/@original': remove,
    };
  }

  #respond({ params, body: { type, data }, files }: Request) {
    const interaction = this.#byToken.get(params.interaction_token);
    if (interaction?.id !== params.interaction_id) throw new Refused(404, 10062, 'Unknown interaction', true);
    if (interaction.state === 'missed') throw new Refused(404, 10062, 'Unknown interaction');
    if (interaction.state !== 'waiting')
      throw new Refused(400, 40060, 'Interaction has already been acknowledged', true);
    const { kind, person, channel, source } = interaction;
    if (type === RESPONSES.message || type === RESPONSES.update) checkMessage(data, files);
    if (type === RESPONSES.modal) {
      if (kind === KINDS.submit) throw invalid('a modal cannot answer a modal');
      checkModal(data);
      this.modals.set(person.id, { modal: data, channel, source });
    } else if (type === RESPONSES.deferredUpdate || type === RESPONSES.update) {
      if (!source) throw invalid('there is no message to update');
      interaction.original = source;
    } else if (type === RESPONSES.deferredMessage || type === RESPONSES.message) {
      interaction.original = this.world.addMessage(channel, data?.flags & EPHEMERAL ? person.id : undefined);
      interaction.original.loading = type === RESPONSES.deferredMessage;
    } else throw invalid(`${type} is not a response to this interaction`);
    if (type === RESPONSES.message || type === RESPONSES.update) this.world.write(interaction.original, data, files);
    interaction.settle(performance.now() - interaction.at);
  }

  #followUp(request: Request) {
    const { person, channel, original, followups } = this.#authorise(request);
    const { body, files } = request;
    checkMessage(body, files);
    if (!this.world.channels.has(channel.id)) throw new Refused(404, 10003, 'Unknown Channel');
    // No header announces this limit, as the headers describe the token's own.
    this.quotas.spend('followUp', (channel.parent ?? channel).id);
    // A follow-up to "thinking" takes its place and its audience, whatever its own flags say.
    if (original?.loading && this.world.messages.has(original.id)) return this.world.write(original, body, files);
    const message = this.world.addMessage(channel, body.flags & EPHEMERAL ? person.id : undefined);
    followups.add(message.id);
    return this.world.write(message, body, files);
  }

  #messageOf(request: Request) {
    const { original, followups } = this.#authorise(request);
    const id = request.params.message_id ?? original?.id;
    const own = id !== undefined && (id === original?.id || followups.has(id));
    if (!own || !this.world.messages.has(id)) throw new Refused(404, 10008, 'Unknown Message', !own);
    return this.world.messages.get(id);
  }

  #authorise({ params, headers }: Request) {
    const interaction = this.#byToken.get(params.webhook_token);
    if (params.webhook_id !== APPLICATION_ID || !interaction || ['waiting', 'missed'].includes(interaction.state)) {
      // Past three real seconds the bot has given up on its acknowledgement, and cannot know whether it arrived.
      const unknowable =
        interaction && (interaction.state === 'missed' || performance.now() - interaction.at > WINDOW_MS);
      throw new Refused(404, 10015, 'Unknown Webhook', !unknowable);
    }
    const old = performance.now() - interaction.at > TOKEN_LIFE_MS;
    if (old || interaction.state === 'revoked') throw new Refused(401, 50027, 'Invalid Webhook Token', old);
    this.quotas.spend('webhook', params.webhook_token, headers);
    return interaction;
  }
}
