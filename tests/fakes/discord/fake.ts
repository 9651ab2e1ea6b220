import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Log } from '../../../src/base/log.js';
import type { Place } from '../../../src/base/place.js';
import type { DiscordOptions } from '../../../src/platforms/discord/options.js';
import { createDiscordPort } from '../../../src/platforms/discord/port.js';
import type { ChatFake, FakeOptions, FakeUser, Fault, FormAnswers, SeenMessage, UserOptions } from '../chat-fake.js';
import { botRoutes } from './bot-routes.js';
import { commandData, seenForm, submissionData } from './client.js';
import { Gateway } from './gateway.js';
import { Front } from './http.js';
import { Interactions, KINDS } from './interactions.js';
import { Quotas } from './quotas.js';
import { CHANNEL_TYPES, type Message, TOKEN, World } from './world.js';

export interface DiscordFakeOptions extends FakeOptions {
  readonly shards?: number;
}

/** View Channel, Send Messages, Embed Links, Attach Files, Read Message History, Create Public Threads and Send Messages in Threads. */
export const USUAL_PERMISSIONS = [10n, 11n, 14n, 15n, 16n, 35n, 38n].reduce((all, bit) => all | (1n << bit), 0n);
/** How many messages a phone shows of a channel. A card with this many below it has scrolled out of sight. */
const SCREEN_MESSAGES = 4;
const SILENT: Log = { debug() {}, info() {}, warn() {}, error() {} };

function seenOf(messages: Message[]) {
  return messages.flatMap((message) => message.seen ?? []);
}

/** Discord on loopback. Its parts are public for the tests that need more than `ChatFake` offers. */
export class DiscordFake implements ChatFake {
  readonly platform = 'discord';
  readonly world = new World();
  readonly acks = this.world.acks;
  readonly calls = this.world.calls;
  readonly violations = this.world.violations;
  readonly space: string;
  readonly channel: string;
  readonly gateway: Gateway;
  readonly interactions: Interactions;
  readonly front: Front;
  readonly #speed: number;
  /** Idle connections stay open, so that closing one never races a request. */
  readonly #server = createServer({ keepAliveTimeout: 0 }, (request, response) => this.front.serve(request, response));

  constructor({ speed = 1, shards = 1 }: DiscordFakeOptions = {}) {
    const quotas = new Quotas(speed);
    this.#speed = speed;
    this.gateway = new Gateway(this.#server, this.world, quotas, shards);
    this.interactions = new Interactions(this.world, quotas, this.gateway);
    const handlers = { ...botRoutes(this.world, quotas, this.gateway, speed), ...this.interactions.routes() };
    this.front = new Front(this.world, quotas, speed, handlers);
    ({ space: this.space, channel: this.channel } = this.addSpace());
  }

  get origin() {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  async start() {
    this.front.prepare();
    await once(this.#server.listen({ port: 0, host: '127.0.0.1', backlog: 2048 }), 'listening');
  }

  async stop() {
    this.interactions.abandon();
    this.gateway.drop();
    const closed = new Promise((resolve) => this.#server.close(resolve));
    this.#server.closeAllConnections();
    await closed;
  }

  settings() {
    return { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: `${this.origin}/api`, CHAT_SPEED: String(this.#speed) };
  }

  makePort(options: Partial<DiscordOptions> = {}) {
    return createDiscordPort({
      token: TOKEN,
      log: SILENT,
      speed: this.#speed,
      ...options,
      apiUrl: `${this.origin}/api`,
    });
  }

  isConnected() {
    return this.gateway.isConnected();
  }

  addSpace() {
    const space = this.world.newId();
    const channel = this.addChannel(space);
    this.world.spaces.set(space, { channel, permissions: USUAL_PERMISSIONS });
    return { space, channel };
  }

  addChannel(space = this.space) {
    return this.world.addChannel({ type: CHANNEL_TYPES.text, space, name: 'general' }).id;
  }

  addUser(name: string, { space = this.space, dmsClosed = false, roles = [] }: UserOptions = {}): FakeUser {
    const user = { id: this.world.newId(), name, space };
    this.world.people.set(user.id, { ...user, dmsClosed, roles });
    return user;
  }

  rename({ id }: FakeUser, name: string) {
    this.world.people.set(id, { ...this.world.people.get(id), name });
  }

  async type(
    user: FakeUser,
    command: string,
    where: Place | 'dm' = { channel: this.world.spaces.get(user.space).channel },
  ) {
    const channel = where === 'dm' ? this.world.dmOf(user.id) : this.world.channelAt(where);
    const data = commandData(this.world, command, channel.type === CHANNEL_TYPES.dm);
    return this.interactions.begin(KINDS.command, this.world.people.get(user.id), channel, data);
  }

  async click(user: FakeUser, message: SeenMessage, buttonId: string) {
    if (!message.buttons.some(({ id }) => id === buttonId)) throw new Error(`There is no button "${buttonId}".`);
    return this.#use(user, message, { component_type: 2, custom_id: buttonId });
  }

  async select(user: FakeUser, message: SeenMessage, selectId: string, value: string) {
    const offered = message.selects.find(({ id }) => id === selectId)?.choices.some((choice) => choice.value === value);
    if (!offered) throw new Error(`There is no "${value}" in a select "${selectId}".`);
    return this.#use(user, message, { component_type: 3, custom_id: selectId, values: [value] });
  }

  openForm(user: FakeUser) {
    const open = this.interactions.modals.get(user.id);
    return open ? seenForm(open.modal) : null;
  }

  async submit(user: FakeUser, answers: FormAnswers) {
    const open = this.interactions.modals.get(user.id);
    if (!open) throw new Error(`${user.name} has no form open.`);
    const data = submissionData(this.world, this.origin, open.modal, answers);
    this.interactions.modals.delete(user.id);
    return this.interactions.begin(KINDS.submit, this.world.people.get(user.id), open.channel, data, open.source);
  }

  visibleTo(user: FakeUser) {
    return seenOf(this.world.messagesFor(user.id, user.space));
  }

  publicMessages() {
    return seenOf(this.world.messagesFor(...this.world.spaces.keys()));
  }

  onScreen(user: FakeUser, place: Place) {
    const id = place.thread ?? place.channel;
    return seenOf(this.world.messagesFor(`${id} ${user.id}`, `${id} ${user.space}`)).slice(-SCREEN_MESSAGES);
  }

  dmOf(user: FakeUser) {
    return { channel: this.world.dmOf(user.id).id };
  }

  /** How many "thinking…" placeholders the user still sees. */
  placeholders(user: FakeUser) {
    return this.world.messagesFor(user.id, user.space).filter((message) => message.loading).length;
  }

  onMessage(listener: (message: SeenMessage) => void) {
    this.world.listeners.add(listener);
    return () => void this.world.listeners.delete(listener);
  }

  failNext(count: number, fault: Fault) {
    this.front.faults.push(...Array.from({ length: count }, () => fault));
  }

  dropSocket() {
    this.gateway.drop();
  }

  deleteMessage(message: SeenMessage) {
    this.world.messages.delete(message.id);
  }

  deleteThread(place: Place) {
    const thread = this.world.channelAt(place);
    this.world.channels.delete(thread.id);
    for (const { id, channel } of this.world.messages.values()) if (channel === thread) this.world.messages.delete(id);
  }

  archiveThread(place: Place) {
    this.world.channelAt(place).archived = true;
  }

  lockThread(place: Place) {
    Object.assign(this.world.channelAt(place), { archived: true, locked: true });
  }

  removeBot(channel: string) {
    this.world.channelAt({ channel }).botRemoved = true;
  }

  #use(user: FakeUser, seen: SeenMessage, data: object) {
    const message = this.world.messages.get(seen.id);
    const canSee =
      message && (seen.privateTo === null ? message.channel.space === user.space : seen.privateTo === user.id);
    if (!canSee) throw new Error(`${user.name} cannot see that message.`);
    return this.interactions.begin(KINDS.component, this.world.people.get(user.id), message.channel, data, message);
  }
}

export function createDiscordFake(options?: DiscordFakeOptions) {
  return new DiscordFake(options);
}
