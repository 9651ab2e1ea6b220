import type { Place } from '../../src/base/place.js';
import type { Button, Select } from '../../src/chat/card.js';
import type { Field } from '../../src/chat/form.js';
import type { ChatPort } from '../../src/chat/port.js';

export interface FakeOptions {
  /** Divides every quota window, in the fake and in the port it makes. The three-second window is never scaled. */
  readonly speed?: number;
}

export interface FakeUser {
  readonly id: string;
  readonly name: string;
  readonly space: string;
}

export interface UserOptions {
  /** A server or workspace id from `addSpace`. The fake's own `space` by default. */
  readonly space?: string;
  /** Only Discord has these two. */
  readonly dmsClosed?: boolean;
  readonly roles?: readonly string[];
}

/** A message as a person sees it now. It is a snapshot: an edit makes a new one with the same `id`. */
export interface SeenMessage {
  readonly id: string;
  readonly place: Place;
  /** The one user who can see it, in a DM or a private reply. Null if it is public. */
  readonly privateTo: string | null;
  /** It is in a DM. */
  readonly direct: boolean;
  /** The title, text and notes, a line each, with markup and escapes removed. A mention reads `@name`, a time as ISO. */
  readonly text: string;
  readonly buttons: readonly Button[];
  readonly selects: readonly Select[];
  readonly files: readonly { readonly name: string; readonly bytes: Uint8Array; readonly alt?: string }[];
  /** The ids of the users whom it really notified by a mention. */
  readonly pinged: readonly string[];
  readonly edits: number;
}

export interface SeenForm {
  readonly title: string;
  readonly fields: readonly Pick<Field, 'name' | 'label' | 'kind' | 'optional'>[];
}

export type FormAnswers = Readonly<Record<string, string | { readonly name: string; readonly bytes: Uint8Array }>>;

/** How one command, click or submission was acknowledged. `ms` is null if the window closed first, or no bot was connected. */
export interface Ack {
  readonly ms: number | null;
}

export type Fault = 429 | 500 | 'hang';

/**
 * A chat platform on loopback, driven as people drive the real one. It outlives any bot that connects to it.
 * What a person could not do (click a button that is not there, or on a message they cannot see) throws.
 */
export interface ChatFake {
  readonly platform: 'discord' | 'slack';
  /** The default server or workspace, and a channel in it that the bot may use. */
  readonly space: string;
  readonly channel: string;

  start(): Promise<void>;
  stop(): Promise<void>;
  /** The environment that points a bot process at this fake, at this speed (as CHAT_SPEED). Only after `start`. */
  settings(): Record<string, string>;
  /** A new, unstarted port on the real SDK. Only after `start`. */
  makePort(): ChatPort;
  /** Whether a bot is connected, so that what people do reaches it. */
  isConnected(): boolean;

  addSpace(): { readonly space: string; readonly channel: string };
  addChannel(space?: string): string;
  addUser(name: string, options?: UserOptions): FakeUser;
  /** They change their display name. */
  rename(user: FakeUser, name: string): void;

  /** These resolve once the bot has acknowledged, or has failed to. `where` defaults to the first channel of the user's space. */
  type(user: FakeUser, command: string, where?: Place | 'dm'): Promise<Ack>;
  /** Takes the snapshot's word for what is on the message, as a slow phone would, so an old one gives a stale click. */
  click(user: FakeUser, message: SeenMessage, buttonId: string): Promise<Ack>;
  select(user: FakeUser, message: SeenMessage, selectId: string, value: string): Promise<Ack>;
  /** The form on that user's screen. It is there by the time the click that opened it resolves. */
  openForm(user: FakeUser): SeenForm | null;
  /** Answers by field name: text, a choice's value, a user's id or a file. */
  submit(user: FakeUser, answers: FormAnswers): Promise<Ack>;

  /** Their private messages and the public ones of their space, oldest first. */
  visibleTo(user: FakeUser): SeenMessage[];
  publicMessages(): SeenMessage[];
  /** The last few messages of one channel, thread or DM, which is all that its reader sees without scrolling. */
  onScreen?(user: FakeUser, place: Place): SeenMessage[];
  /** Where the user's DM with the bot is. Needed only with `onScreen`. */
  dmOf?(user: FakeUser): Place;
  /** Hears every new or edited message. Returns the way to stop listening. */
  onMessage(listener: (message: SeenMessage) => void): () => void;

  /** One for each thing a person did, in the order they were settled. */
  readonly acks: readonly Ack[];
  /** Requests by route, such as `chat.postMessage` or `POST /channels/{channel_id}/messages`. */
  readonly calls: ReadonlyMap<string, number>;
  /** Whatever the real platform would refuse or punish: a bad body, a broken quota, a late acknowledgement. Never an injected fault. */
  readonly violations: readonly string[];

  /** The next calls that send or edit a message or open a thread or DM fail, and have no effect. Acknowledgements are spared. */
  failNext(count: number, fault: Fault): void;
  dropSocket(): void;
  deleteMessage(message: SeenMessage): void;
  deleteThread(place: Place): void;
  /** Later posts there are refused. */
  lockThread(place: Place): void;
  removeBot(channel: string): void;
}

/** The first message that the user can see and that passes the test, now or once it arrives. */
export function untilSeen(fake: ChatFake, user: FakeUser, test: (message: SeenMessage) => boolean) {
  return new Promise<SeenMessage>((resolve) => {
    const present = fake.visibleTo(user).find(test);
    if (present) return resolve(present);
    const stop = fake.onMessage((message) => {
      if ((message.privateTo ?? user.id) !== user.id || !test(message)) return;
      if (message.privateTo === null && !fake.visibleTo(user).some(({ id }) => id === message.id)) return;
      stop();
      resolve(message);
    });
  });
}
