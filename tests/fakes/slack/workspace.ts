import type { FakeUser, SeenMessage } from '../chat-fake.js';
import { runningMs } from '../chat-window.js';
import { type Blocks, controlBlockIds, EVERYONE, readMessage, type View } from './block-kit.js';

export interface Channel {
  readonly id: string;
  readonly space: string;
  /** The people in a DM. With two, the bot is not in it. */
  readonly people?: readonly string[];
  hasBot: boolean;
}

export interface Content {
  readonly text: string;
  readonly blocks: Blocks;
}

export interface Message {
  readonly ts: string;
  readonly channel: Channel;
  readonly thread?: string;
  readonly ephemeralTo?: string;
  content: Content;
  seen: SeenMessage;
  replies: number;
  locked: boolean;
}

/** What a response_url or a trigger_id stands for. */
export interface Grant {
  readonly user: FakeUser;
  readonly channel: Channel;
  readonly message?: Message;
  readonly at: number;
  readonly runningAt: number;
  uses: number;
  /** Called once `views.open` has been answered. */
  settle?: () => void;
}

/** An answer of `ok: false`. With `violation` it is the bot's own mistake. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    readonly violation?: string,
    readonly retryAfter?: number,
  ) {
    super(code);
  }
}

/** What Slack remembers. */
export class Workspace {
  readonly users = new Map<string, FakeUser>();
  readonly channels = new Map<string, Channel>();
  readonly messages = new Map<string, Message>();
  readonly grants = new Map<string, Grant>();
  readonly views = new Map<string, { view: View; space: string }>();
  readonly files = new Map<string, { name: string; length: number; alt?: string; bytes?: Uint8Array }>();
  readonly listeners = new Set<(message: SeenMessage) => void>();
  /** The blocks behind each snapshot, for a click on an old one. */
  readonly versions = new WeakMap<SeenMessage, { message: Message; content: Content }>();
  /** Messages by who can see them: a user, or a whole space. */
  private readonly shelves = new Map<string, Set<Message>>();
  private serial = 0;
  skippedMs = 0;
  /** A free workspace has sent too much. Slack has been seen to refuse with either status. Ephemeral messages still go. */
  messageLimit: 200 | 429 | null = null;

  now() {
    return performance.now() + this.skippedMs;
  }

  running() {
    return runningMs() + this.skippedMs;
  }

  newId(prefix: string) {
    this.serial += 1;
    return `${prefix}${String(this.serial).padStart(9, '0')}`;
  }

  newTs() {
    this.serial += 1;
    return `${1_700_000_000 + this.serial}.000100`;
  }

  addChannel(space: string, people?: readonly string[], id = this.newId(people ? 'D' : 'C')) {
    const channel: Channel = { id, space, people, hasBot: people?.length !== 2 };
    this.channels.set(id, channel);
    return channel;
  }

  dmOf(user: FakeUser) {
    const id = `D${user.id.slice(1)}`;
    return this.channels.get(id) ?? this.addChannel(user.space, [user.id], id);
  }

  post(channel: Channel, content: Content, extra: Pick<Message, 'thread' | 'ephemeralTo'> & Partial<SeenMessage>) {
    const { thread, ephemeralTo, files = [] } = extra;
    if (this.messageLimit !== null && !ephemeralTo) throw new Refusal('message_limit_exceeded');
    const ts = this.newTs();
    const { mentioned, ...shown } = this.read(content);
    const direct = channel.people?.length === 1;
    const privateTo = ephemeralTo ?? (direct ? (channel.people?.[0] ?? null) : null);
    const everyone = () => [...this.users.values()].filter(({ space }) => space === channel.space).map(({ id }) => id);
    const reached = mentioned.includes(EVERYONE) ? everyone() : mentioned;
    const pinged = reached.filter((id) => (privateTo ?? id) === id);
    const place = thread ? { channel: channel.id, thread } : { channel: channel.id };
    const seen = { id: ts, place, privateTo, direct, ...shown, files, pinged, edits: 0 };
    const message: Message = { ts, channel, thread, ephemeralTo, content, seen, replies: 0, locked: false };
    this.messages.set(ts, message);
    this.shelf(privateTo ?? channel.space).add(message);
    const parent = thread && !ephemeralTo ? this.messages.get(thread) : undefined;
    if (parent) parent.replies += 1;
    this.announce(message);
    return message;
  }

  /** An edit notifies nobody. */
  update(message: Message, content: Content) {
    const reused = controlBlockIds(content.blocks).find((id) => controlBlockIds(message.content.blocks).includes(id));
    if (reused) throw new Refusal('invalid_blocks', `an update reuses block_id ${reused}`);
    const { mentioned: _, ...shown } = this.read(content);
    message.content = content;
    message.seen = { ...message.seen, ...shown, edits: message.seen.edits + 1 };
    this.announce(message);
  }

  remove(message: Message) {
    this.messages.delete(message.ts);
    this.shelf(message.seen.privateTo ?? message.channel.space).delete(message);
  }

  seenBy(...audiences: string[]) {
    const all = audiences.flatMap((audience) => [...this.shelf(audience)]);
    return all.sort((a, b) => (a.ts < b.ts ? -1 : 1)).map((message) => message.seen);
  }

  private shelf(audience: string) {
    const shelf = this.shelves.get(audience) ?? new Set<Message>();
    this.shelves.set(audience, shelf);
    return shelf;
  }

  private read({ text, blocks }: Content) {
    return readMessage(text, blocks, (id) => this.users.get(id)?.name ?? id);
  }

  private announce(message: Message) {
    this.versions.set(message.seen, { message, content: message.content });
    for (const listener of [...this.listeners]) listener(message.seen);
  }
}
