import type { Gateway } from './gateway.js';
import type { Handlers } from './http.js';
import { checkCommands, checkMessage, invalid } from './limits.js';
import { type Quotas, RateLimited } from './quotas.js';
import { APPLICATION_ID, CHANNEL_TYPES, channelJson, type Message, messageJson, Refused, type World } from './world.js';

const READ_MESSAGE_HISTORY = 1n << 16n;

/** The calls that carry the bot's token. */
export function botRoutes(world: World, quotas: Quotas, gateway: Gateway, speed: number): Handlers {
  const nonces = new Map<string, Message>();

  function channelOf(id: string) {
    const channel = world.channels.get(id);
    if (!channel) throw new Refused(404, 10003, 'Unknown Channel');
    if ((channel.parent ?? channel).botRemoved) throw new Refused(403, 50001, 'Missing Access');
    return channel;
  }

  /** An ephemeral message is not in its channel, as far as the bot's token can tell. */
  function messageOf({ channel_id, message_id }: Record<string, string>) {
    const channel = channelOf(channel_id);
    const message = world.messages.get(message_id);
    if (message?.channel !== channel || message.ephemeralTo) {
      throw new Refused(404, 10008, 'Unknown Message', message !== undefined);
    }
    return message;
  }

  return {
    'GET /gateway/bot': () => ({
      url: gateway.url,
      shards: gateway.shards,
      session_start_limit: {
        total: 1000,
        remaining: world.loginsLeft,
        reset_after: 86_400_000 / speed,
        max_concurrency: 16,
      },
    }),

    'GET /applications/@me': () => ({
      id: APPLICATION_ID,
      name: 'Chiptable',
      interactions_endpoint_url: world.interactionsUrl,
      bot_public: world.isPublicBot,
    }),

    'GET /users/@me/guilds': () =>
      [...world.spaces].map(([id, space], index) => ({
        id,
        name: `Server ${index + 1}`,
        permissions: String(space.permissions),
      })),

    'GET /applications/{application_id}/commands': () => world.commands,

    'PUT /applications/{application_id}/commands': ({ params, body }) => {
      if (params.application_id !== APPLICATION_ID) throw new Refused(403, 50001, 'Missing Access', true);
      checkCommands(body);
      world.commands = body.map((command) => ({ ...command, id: world.newId() }));
      return world.commands;
    },

    'POST /users/@me/channels': ({ body }) => {
      if (!world.people.has(body.recipient_id)) throw new Refused(400, 50033, 'Invalid Recipient(s)');
      try {
        quotas.spend('dm', '');
      } catch (error) {
        if (!(error instanceof RateLimited)) throw error;
        throw new Refused(400, 40003, 'You are opening direct messages too fast', error.violation);
      }
      return channelJson(world.dmOf(body.recipient_id));
    },

    'POST /channels/{channel_id}/messages': ({ params, body, files, headers }) => {
      quotas.spend('post', params.channel_id, headers);
      const channel = channelOf(params.channel_id);
      checkMessage(body, files);
      if (body.flags & 64) throw invalid('only a reply to an interaction can be ephemeral');
      if (world.people.get(channel.recipient)?.dmsClosed)
        throw new Refused(403, 50007, 'Cannot send messages to this user');
      if (channel.locked) throw new Refused(403, 160005, 'Thread is locked');
      if (body.enforce_nonce && nonces.has(body.nonce)) return messageJson(nonces.get(body.nonce));
      channel.archived = false;
      const message = world.addMessage(channel);
      const json = world.write(message, body, files);
      if (body.nonce) nonces.set(body.nonce, message);
      return json;
    },

    'PATCH /channels/{channel_id}/messages/{message_id}': ({ params, body, files, headers }) => {
      quotas.spend('edit', params.channel_id, headers);
      const message = messageOf(params);
      checkMessage(body, files);
      if (message.channel.archived) throw new Refused(400, 50083, 'Thread is archived');
      return world.write(message, body, files);
    },

    'DELETE /channels/{channel_id}/messages/{message_id}': ({ params, headers }) => {
      quotas.spend('delete', params.channel_id, headers);
      const message = messageOf(params);
      if (message.channel.archived) throw new Refused(400, 50083, 'Thread is archived');
      world.messages.delete(message.id);
    },

    'POST /channels/{channel_id}/messages/{message_id}/threads': ({ params, body, headers }) => {
      const { id, channel: parent } = messageOf(params);
      if (!body.name || body.name.length > 100) throw invalid('a thread name has 1 to 100 characters');
      if (parent.type !== CHANNEL_TYPES.text)
        throw new Refused(400, 50024, 'Cannot execute action on this channel type');
      // The documentation is silent, but a thread hangs from a message that the bot may have to be able to read.
      if ((world.spaces.get(parent.space).permissions & READ_MESSAGE_HISTORY) === 0n)
        throw new Refused(403, 50013, 'Missing Permissions');
      if (world.channels.has(id)) throw new Refused(400, 160004, 'A thread has already been created for this message');
      quotas.spend('thread', parent.space, headers);
      return channelJson(
        world.addChannel({ type: CHANNEL_TYPES.thread, space: parent.space, parent, name: body.name }, id),
      );
    },

    'PATCH /channels/{channel_id}': ({ params, body }) => {
      const channel = channelOf(params.channel_id);
      if (channel.locked || !channel.parent) throw new Refused(403, 50013, 'Missing Permissions');
      channel.archived = body.archived ?? channel.archived;
      return channelJson(channel);
    },
  };
}
