import { randomUUID } from 'node:crypto';
import type { Place } from '../../../src/base/place.js';
import type { Receiver } from '../../../src/chat/input.js';
import type { ChatPort } from '../../../src/chat/port.js';
import type { SlackOptions } from '../../../src/platforms/slack/options.js';
import { createSlackPort } from '../../../src/platforms/slack/port.js';
import type { ChatFake, FakeOptions, FakeUser, Fault, FormAnswers, SeenMessage, UserOptions } from '../chat-fake.js';
import { WINDOW_MS } from '../chat-window.js';
import { readView } from './block-kit.js';
import { clickPayload, commandPayload, submissionPayload } from './payloads.js';
import { SlackServer, TOKENS } from './server.js';
import type { Channel, Grant, Message, Workspace } from './workspace.js';

/** How long a click waits for a modal from a bot in another process, which gives no sign that one is coming. */
const MODAL_GRACE_MS = 200;

const silent = { debug() {}, info() {}, warn() {}, error() {} };

export class FakeSlack implements ChatFake {
  readonly platform = 'slack';
  readonly server: SlackServer;
  readonly workspace: Workspace;
  readonly space: string;
  readonly channel: string;
  private readonly speed: number;
  private readonly spaces = new Map<string, string>();
  /** Slack hears the acknowledgement before `views.open`, so our own ports say which buttons to wait on. */
  private readonly opensForm = new Map<string, boolean>();

  constructor({ speed = 1 }: FakeOptions = {}) {
    this.speed = speed;
    this.server = new SlackServer(speed);
    this.workspace = this.server.workspace;
    this.space = this.server.space;
    this.channel = this.addChannel();
    this.spaces.set(this.space, this.channel);
  }

  get acks() {
    return this.server.socket.acks;
  }
  get calls() {
    return this.server.calls;
  }
  get violations() {
    return this.server.violations;
  }

  start = () => this.server.start();
  stop = () => this.server.stop();
  isConnected = () => this.server.socket.connections > 0;
  dropSocket = () => this.server.socket.drop();
  /** `routes` aims the fault at other calls, such as `/views.open/`. */
  failNext = (count: number, fault: Fault, routes?: RegExp) => this.server.failNext(count, fault, routes);

  access() {
    if (!this.server.origin) throw new Error('Start the fake first.');
    return { botToken: TOKENS.bot, appToken: TOKENS.app, apiUrl: `${this.server.origin}/api/` };
  }

  settings() {
    const { botToken, appToken, apiUrl } = this.access();
    return { SLACK_BOT_TOKEN: botToken, SLACK_APP_TOKEN: appToken, SLACK_API_URL: apiUrl, CHAT_SPEED: `${this.speed}` };
  }

  makePort(options: Partial<SlackOptions> = {}): ChatPort {
    const port = createSlackPort({ ...this.access(), log: silent, speed: this.speed, timeoutMs: 5000, ...options });
    const watched = (receiver: Receiver): Receiver => ({
      receive: (input) => receiver.receive(input),
      formFor: (id) => {
        const form = receiver.formFor(id);
        this.opensForm.set(id, form !== null);
        return form;
      },
    });
    return { ...port, start: (receiver, commands) => port.start(watched(receiver), commands) };
  }

  /** Ages every trigger_id, response_url and quota. */
  skip(ms: number) {
    this.workspace.skippedMs += ms;
  }

  /** One token really serves one workspace. A second stands for an app installed across an organisation. */
  addSpace() {
    const space = this.workspace.newId('T');
    const channel = this.addChannel(space);
    this.spaces.set(space, channel);
    return { space, channel };
  }

  addChannel(space = this.space) {
    return this.workspace.addChannel(space).id;
  }

  /** A DM between two people. Commands work there, and what the bot says aloud counts as public. */
  addChat(one: FakeUser, other: FakeUser) {
    return this.workspace.addChannel(one.space, [one.id, other.id]).id;
  }

  addUser(name: string, { space = this.space }: UserOptions = {}) {
    const user = { id: this.workspace.newId('U'), name, space };
    this.workspace.users.set(user.id, user);
    return user;
  }

  rename(user: FakeUser, name: string) {
    this.workspace.users.set(user.id, { ...user, name });
  }

  async type(user: FakeUser, command: string, where?: Place | 'dm') {
    if (where !== 'dm' && where?.thread) throw new Error('An app’s slash commands do not work in a Slack thread.');
    if (!command.startsWith('/')) throw new Error('A command starts with a slash.');
    const id = where === 'dm' ? this.workspace.dmOf(user).id : (where?.channel ?? this.spaces.get(user.space));
    const channel = this.workspace.channels.get(id ?? '');
    if (channel?.space !== user.space) throw new Error(`${user.name} is not in that channel.`);
    const { tickets } = this.grant(user, channel);
    return this.server.socket.deliver('slash_commands', commandPayload(user, channel, command, tickets));
  }

  click(user: FakeUser, message: SeenMessage, id: string) {
    return this.press(user, message, { id });
  }

  select(user: FakeUser, message: SeenMessage, id: string, value: string) {
    return this.press(user, message, { id, value });
  }

  openForm(user: FakeUser) {
    const open = this.workspace.views.get(user.id);
    return open ? readView(open.view) : null;
  }

  async submit(user: FakeUser, answers: FormAnswers) {
    const open = this.workspace.views.get(user.id);
    if (!open) throw new Error(`${user.name} has no form open.`);
    const payload = submissionPayload(user, open.view, answers, ({ name, bytes }) => {
      const id = this.workspace.newId('F');
      this.workspace.files.set(id, { name, length: bytes.length, bytes });
      return { id, name, size: bytes.length, url_private: `${this.server.origin}/download/${id}` };
    });
    const ack = await this.server.socket.deliver('interactive', payload);
    if (ack.ms !== null && this.workspace.views.get(user.id) === open) this.workspace.views.delete(user.id);
    return ack;
  }

  visibleTo = (user: FakeUser) => this.workspace.seenBy(user.id, user.space);
  publicMessages = () => this.workspace.seenBy(...this.spaces.keys());

  onMessage(listener: (message: SeenMessage) => void) {
    this.workspace.listeners.add(listener);
    return () => void this.workspace.listeners.delete(listener);
  }

  deleteMessage({ id }: SeenMessage) {
    this.workspace.remove(this.messageAt(id));
  }

  /** A thread is its first message and the replies. */
  deleteThread({ thread }: Place) {
    const replies = [...this.workspace.messages.values()].filter((message) => message.thread === thread);
    for (const message of [this.messageAt(thread), ...replies]) this.workspace.remove(message);
  }

  lockThread({ thread }: Place) {
    this.messageAt(thread).locked = true;
  }

  removeBot(id: string) {
    const channel = this.workspace.channels.get(id);
    if (!channel) throw new Error(`There is no channel ${id}.`);
    channel.hasBot = false;
  }

  /** The trigger_id and response_url that come with one thing a person did. */
  grant(user: FakeUser, channel: Channel, message?: Message) {
    const key = randomUUID();
    const trigger: Grant = {
      user,
      channel,
      message,
      at: this.workspace.now(),
      runningAt: this.workspace.running(),
      uses: 0,
    };
    this.workspace.grants.set(`trigger:${key}`, trigger).set(`response:${key}`, { ...trigger });
    return { trigger, tickets: { trigger_id: key, response_url: `${this.server.origin}/response_url/${key}` } };
  }

  private messageAt(ts = '') {
    const message = this.workspace.messages.get(ts);
    if (!message) throw new Error(`There is no message ${ts}.`);
    return message;
  }

  private async press(user: FakeUser, seen: SeenMessage, control: { id: string; value?: string }) {
    const message = this.workspace.versions.get(seen)?.message ?? this.messageAt(seen.id);
    const version = this.workspace.versions.get(seen) ?? { message, content: message.content };
    if ((seen.privateTo ?? user.id) !== user.id || message.channel.space !== user.space) {
      throw new Error(`${user.name} cannot see that message.`);
    }
    const { trigger, tickets } = this.grant(user, message.channel, message);
    const payload = clickPayload(user, version, control, tickets);
    const answered = new Promise<void>((resolve) => {
      trigger.settle = resolve;
    });
    const ack = await this.server.socket.deliver('interactive', payload);
    const opens = this.opensForm.get(control.id);
    if (ack.ms === null || control.value !== undefined || opens === false) return ack;
    const timer = setTimeout(() => trigger.settle?.(), opens ? WINDOW_MS : MODAL_GRACE_MS);
    await answered;
    clearTimeout(timer);
    return ack;
  }
}
