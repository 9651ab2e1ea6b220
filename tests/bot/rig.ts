import { expect, onTestFinished } from 'vitest';
import { COMMANDS } from '../../commands/index.js';
import { FastClock } from '../../src/base/clock.js';
import type { Place } from '../../src/base/place.js';
import { seeded } from '../../src/base/random.js';
import { Bot } from '../../src/bot/bot.js';
import type { World } from '../../src/bot/context/services.js';
import type { Card } from '../../src/chat/card.js';
import type { Sender } from '../../src/chat/input.js';
import { buttonsOf, paragraphsOf, selectsOf } from '../../src/chat/plain-text.js';
import { ChatError, type Destination, type Outgoing } from '../../src/chat/port.js';
import { MEMORY_CHANNEL, MemoryChat, type MemoryMessage } from '../../src/rehearsal/memory-chat.js';
import { memoryStore } from '../../src/store/memory-store.js';
import { pendingFor, seatOf } from '../../src/table/state.js';
import { inlineWorkers } from '../../src/workers/pool.js';

// Scripts use this rig too, and the test databases can only be loaded under vitest.
const real = process.env.TEST_STORE && (await import('../store/databases.js'));

/** In memory, unless TEST_STORE is `sqlite` or `postgres`. */
async function storeUnderTest() {
  if (!real) return memoryStore();
  const store = await real[process.env.TEST_STORE].open();
  onTestFinished(() => store.close());
  return store;
}

export const DAWN = Date.UTC(2026, 0, 5, 9);

export function textOf(card: Card) {
  const paragraphs = paragraphsOf(card, (span) => {
    if (typeof span === 'string') return span;
    if ('time' in span) return new Date(span.time).toISOString().slice(11, 19);
    return 'mention' in span ? `@${span.mention}` : 'bold' in span ? span.bold : span.code;
  });
  return [...(card.title ? [card.title] : []), ...paragraphs].join('\n');
}

/** A stage on which sends can be refused, and the connection can drop. */
export class FaultyChat extends MemoryChat {
  online = true;
  refuse: (to: Destination) => ChatError['kind'] | null = () => null;

  override isOnline() {
    return this.online && super.isOnline();
  }

  override async send(to: Destination, outgoing: Outgoing) {
    const kind = this.refuse(to);
    if (kind !== null) throw new ChatError(kind, 'Refused by the test.');
    return super.send(to, outgoing);
  }
}

/** The real runtime in memory, on a clock that the test moves. Any logged error fails the test unless it is taken. */
export class Rig {
  readonly clock = new FastClock(DAWN);
  readonly chat = new FaultyChat('discord');
  readonly errors: string[] = [];
  readonly world: World;
  bot!: Bot;

  constructor(world: Partial<World> = {}) {
    const quiet = () => {};
    const error = (fields: object, message: string) => this.errors.push(`${message} ${JSON.stringify(fields)}`);
    this.world = {
      store: memoryStore(),
      clock: this.clock,
      random: seeded(1),
      workers: inlineWorkers(),
      model: null,
      effort: 0.01,
      charts: false,
      throttle: false,
      hosts: [],
      log: { debug: quiet, info: quiet, warn: quiet, error },
      ...world,
    };
  }

  static async start(world: Partial<World> = {}) {
    const rig = new Rig({ ...world, store: world.store ?? (await storeUnderTest()) });
    await rig.boot();
    onTestFinished(async () => {
      await rig.bot.stop();
      expect(rig.errors).toEqual([]);
    });
    return rig;
  }

  get services() {
    return this.bot.services;
  }

  async boot() {
    this.bot = new Bot(this.world, [this.chat], COMMANDS);
    await this.bot.start();
    await this.bot.idle();
  }

  async restart(downMs = 0) {
    await this.bot.stop();
    await this.pass(downMs);
    await this.boot();
  }

  async pass(ms: number) {
    const limit = this.clock.now() + ms;
    do await this.bot.idle();
    while (this.clock.step(limit));
  }

  user(name: string, sender: Partial<Sender> = {}) {
    const userId = name.toLowerCase().replaceAll(/\W/g, '');
    return new User(this, { platform: 'discord', space: 'guild', userId, name, roles: [], ...sender });
  }

  get publicMessages() {
    return [...this.chat.messages.values()].filter(({ reader }) => reader === null);
  }

  get publicText() {
    return this.publicMessages.map(({ card }) => textOf(card)).join('\n');
  }

  async tables() {
    const heads = await this.world.store.streams.list({ kind: 'table' });
    const tables = await Promise.all(heads.toReversed().map(({ id }) => this.services.tables.read(id)));
    return tables.filter((table) => table !== null);
  }

  /** The newest table, which must have been dealt. */
  async table() {
    const table = (await this.tables()).at(-1);
    if (!table?.game) throw new Error('No game has been dealt.');
    return { ...table, game: table.game };
  }

  async events(id: string) {
    return ((await this.world.store.streams.load(id))?.events ?? []).map((text) => JSON.parse(text));
  }

  /** Three people at one table, returned in the order they propose. */
  async trio(options = '', names = ['Alpha', 'Beta', 'Gamma']) {
    const users = names.map((name) => this.user(name));
    await users[0].type(`/chips play ${options}`);
    for (const user of users.slice(1)) await user.press('Join');
    const seats = await Promise.all(users.map((user) => user.seat()));
    return users.toSorted((a, b) => Number(seats[users.indexOf(a)]) - Number(seats[users.indexOf(b)]));
  }

  /** Everyone passes or declines until the newest table's game is over. */
  async playOut(users: User[]) {
    for (let guard = 0; (await this.table()).end === null; guard += 1) {
      if (guard > 500) throw new Error('The game does not end.');
      for (const user of users) await user.idleMove();
      await this.pass(1000);
    }
  }
}

export class User {
  constructor(
    private readonly rig: Rig,
    readonly sender: Sender,
  ) {}

  get inbox() {
    return [...this.rig.chat.messages.values()].filter(({ reader }) => reader === this.sender.userId);
  }

  get text() {
    return this.inbox.map(({ card }) => textOf(card)).join('\n');
  }

  get last() {
    return textOf(this.inbox.at(-1)?.card ?? { blocks: [] });
  }

  /** The newest message that they can see with such a button. */
  find(label: string | RegExp) {
    const fits = (text: string) => (typeof label === 'string' ? text === label : label.test(text));
    for (const message of [...this.rig.chat.messages.values()].reverse()) {
      const button = buttonsOf(message.card).find((each) => fits(each.label));
      if (button && (message.reader ?? this.sender.userId) === this.sender.userId) return { message, id: button.id };
    }
    return null;
  }

  need(label: string | RegExp) {
    const found = this.find(label);
    if (found === null) throw new Error(`${this.sender.name} has no button "${label}". They last saw:\n${this.last}`);
    return found;
  }

  /** What the message with that button says now. */
  card(label: string | RegExp) {
    return textOf(this.need(label).message.card);
  }

  /** Each of these gives the replies that it drew. */
  private async doing(action: Parameters<MemoryChat['act']>[1], from?: MemoryMessage | Place) {
    const before = this.inbox.length;
    await this.rig.chat.act(this.sender, action, from);
    await this.rig.bot.idle();
    return this.inbox
      .slice(before)
      .map(({ card }) => textOf(card))
      .join('\n');
  }

  type(text: string, place: Place = MEMORY_CHANNEL) {
    return this.doing({ kind: 'typed', text }, place);
  }

  click({ message, id }: { message: MemoryMessage; id: string }, value?: string) {
    return this.doing({ kind: 'click', id, value }, message);
  }

  press(label: string | RegExp) {
    return this.click(this.need(label));
  }

  select(index: number, value: string) {
    const { message } = this.need('Type an offer');
    const select = selectsOf(message.card)[index];
    expect(select.choices.map((choice) => choice.value)).toContain(value);
    return this.click({ message, id: select.id }, value);
  }

  fill(label: string, answers: Record<string, string>, files: Record<string, { name: string; text: string }> = {}) {
    const { message, id } = this.need(label);
    const uploads = Object.entries(files).map(([field, { name, text }]) => {
      const bytes = new TextEncoder().encode(text);
      return [field, { name, size: bytes.length, read: async () => bytes }];
    });
    return this.doing({ kind: 'submit', id, answers, uploads: Object.fromEntries(uploads) }, message);
  }

  file(name: string | RegExp) {
    const file = this.inbox.flatMap(({ card }) => card.files ?? []).findLast((each) => each.name.match(name));
    if (file === undefined) throw new Error(`No file ${name} came. They last saw:\n${this.last}`);
    return { ...file, text: new TextDecoder().decode(file.bytes) };
  }

  async id() {
    const people = await this.rig.services.people.find('discord', this.sender.userId);
    return people.find(({ space }) => space === this.sender.space)?.id ?? 'nobody';
  }

  /** Their newest table. */
  async table() {
    const [head] = await this.rig.world.store.streams.list({ kind: 'table', members: [await this.id()], limit: 1 });
    return head ? this.rig.services.tables.read(head.id) : null;
  }

  async seat() {
    return seatOf((await this.table())?.game ?? null, await this.id());
  }

  async pending() {
    const [table, seat] = [await this.table(), await this.seat()];
    return table && seat !== null ? pendingFor(table, seat) : null;
  }

  /** Passes or declines, if they have a card to do it with. */
  async idleMove() {
    const pending = await this.pending();
    const label = pending?.kind === 'offer' ? 'Pass' : 'Decline';
    if (pending?.clock && this.find(label)) await this.press(label);
  }

  /** Lets time pass, declining and passing, until a decision of this kind is theirs. */
  async awaitTurn(kind: 'offer' | 'answer') {
    for (let guard = 0; (await this.pending())?.kind !== kind; guard += 1) {
      if (guard > 100) throw new Error(`No ${kind} came.`);
      await this.idleMove();
      await this.rig.pass(1000);
    }
  }
}
