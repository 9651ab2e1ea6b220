import type { APIActionRowComponent, APIComponentInMessageActionRow, APIEmbed } from 'discord.js';
import type { Place } from '../../../src/base/place.js';
import type { Ack, FakeUser, SeenMessage } from '../chat-fake.js';
import { appearanceOf, pingedBy } from './appearance.js';

export const APPLICATION_ID = '100000000000000001';
/** Shaped like a real one, whose first part is the bot's id. */
export const TOKEN = `${Buffer.from(APPLICATION_ID).toString('base64url')}.fake.not-a-real-token`;
export const EPHEMERAL = 64;
export const CHANNEL_TYPES = { text: 0, dm: 1, thread: 11 };

export interface Body {
  content?: string;
  embeds?: APIEmbed[];
  components?: APIActionRowComponent<APIComponentInMessageActionRow>[];
  allowed_mentions?: { parse?: string[]; users?: string[] };
  attachments?: { id: string; filename?: string; description?: string }[];
  flags?: number;
  nonce?: string;
  enforce_nonce?: boolean;
}

export interface Channel {
  id: string;
  type: number;
  space?: string;
  parent?: Channel;
  recipient?: string;
  name?: string;
  archived?: boolean;
  locked?: boolean;
  botRemoved?: boolean;
}

export interface Message {
  id: string;
  channel: Channel;
  body: Body;
  ephemeralTo?: string;
  /** A deferred reply that still says "thinking". */
  loading?: boolean;
  seen?: SeenMessage;
}

export interface Person extends FakeUser {
  dmsClosed: boolean;
  roles: readonly string[];
}

export interface Files {
  [field: string]: { name: string; bytes: Uint8Array };
}

/** An error as Discord words it. With `violation`, a careful bot would never have met it. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    readonly code: number,
    message: string,
    readonly violation = false,
  ) {
    super(message);
  }
}

/** Everything that the fake Discord holds. */
export class World {
  readonly spaces = new Map<string, { channel: string; permissions: bigint }>();
  readonly channels = new Map<string, Channel>();
  readonly people = new Map<string, Person>();
  readonly messages = new Map<string, Message>();
  readonly uploads = new Map<string, Uint8Array>();
  readonly listeners = new Set<(message: SeenMessage) => void>();
  readonly violations: string[] = [];
  readonly acks: Ack[] = [];
  readonly calls = new Map<string, number>();
  commands = [];
  interactionsUrl: string | null = null;
  loginsLeft = 1000;
  isPublicBot = false;
  /** With link previews switched off in their settings, people see no embeds. */
  linkPreviews = false;
  /** Messages by who can see them: a user's id or a space's, alone and after a channel's. */
  readonly #audiences = new Map<string, Message[]>();
  readonly #dms = new Map<string, Channel>();
  #ids = 0n;

  /** They all have 19 digits, so they sort as text. Neighbours fall on different shards. */
  newId() {
    this.#ids += 1n;
    return String(1_300_000_000_000_000_000n + (this.#ids << 22n));
  }

  addChannel(channel: Omit<Channel, 'id'>, id = this.newId()) {
    this.channels.set(id, { ...channel, id });
    return this.channels.get(id);
  }

  dmOf(userId: string) {
    if (!this.#dms.has(userId)) this.#dms.set(userId, this.addChannel({ type: CHANNEL_TYPES.dm, recipient: userId }));
    return this.#dms.get(userId);
  }

  channelAt(place: Place) {
    const channel = this.channels.get(place.thread ?? place.channel);
    if (!channel) throw new Error(`There is no channel ${place.thread ?? place.channel}.`);
    return channel;
  }

  addMessage(channel: Channel, ephemeralTo?: string) {
    const message: Message = { id: this.newId(), channel, body: {}, ephemeralTo };
    this.messages.set(message.id, message);
    const audience = ephemeralTo ?? channel.recipient ?? channel.space;
    for (const key of [audience, `${channel.id} ${audience}`]) {
      if (!this.#audiences.has(key)) this.#audiences.set(key, []);
      this.#audiences.get(key).push(message);
    }
    return message;
  }

  /** Fields that a body leaves out stay as they were. Only a new message pings. */
  write(message: Message, body: Body, files: Files = {}) {
    const { channel, seen: before } = message;
    const { content, embeds, components } = { ...message.body, ...body };
    const attached = Object.entries(files).map(([field, file]) => {
      const alt = body.attachments?.find(({ id }) => field === `files[${id}]`)?.description;
      return alt === undefined ? file : { ...file, alt };
    });
    const kept = body.attachments ? [] : (before?.files ?? []);
    if (!content && !embeds?.length && !components?.length && attached.length + kept.length === 0) {
      if (!before && !message.loading) this.messages.delete(message.id);
      throw new Refused(400, 50006, 'Cannot send an empty message', true);
    }
    message.body = { content, embeds, components };
    message.seen = {
      id: message.id,
      place: channel.parent ? { channel: channel.parent.id, thread: channel.id } : { channel: channel.id },
      privateTo: message.ephemeralTo ?? channel.recipient ?? null,
      direct: channel.type === CHANNEL_TYPES.dm,
      ...appearanceOf(
        this.linkPreviews ? message.body : { content, components },
        (id) => this.people.get(id)?.name ?? 'unknown-user',
      ),
      files: [...kept, ...attached],
      pinged: before?.pinged ?? (message.loading ? [] : pingedBy(body)),
      edits: before ? before.edits + 1 : 0,
    };
    message.loading = false;
    const { seen } = message;
    // Apart from the request, so that a listener's own failure is not taken for Discord's.
    for (const listener of this.listeners) queueMicrotask(() => this.listeners.has(listener) && listener(seen));
    return messageJson(message);
  }

  messagesFor(...audiences: string[]) {
    const all = audiences.flatMap((audience) => this.#audiences.get(audience) ?? []);
    return all.filter((message) => this.messages.has(message.id)).sort((a, b) => (a.id < b.id ? -1 : 1));
  }
}

export const BOT_JSON = { id: APPLICATION_ID, username: 'Chiptable', discriminator: '0', avatar: null, bot: true };

export function messageJson({ id, channel, body, ephemeralTo }: Message) {
  const flags = ephemeralTo ? EPHEMERAL : 0;
  return { id, channel_id: channel.id, type: 0, author: BOT_JSON, flags, attachments: [], mentions: [], ...body };
}

export function channelJson({ id, type, space, parent, name, archived = false, locked = false }: Channel) {
  const thread = parent && { parent_id: parent.id, thread_metadata: { archived, locked, auto_archive_duration: 1440 } };
  return { id, type, guild_id: space, name, ...thread };
}
