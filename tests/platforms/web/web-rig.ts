/** The whole bot in this process, on a clock that the test moves, with Discord in memory and the real web server. */
import { expect } from 'vitest';
import { COMMANDS } from '../../../commands/index.js';
import { Bot } from '../../../src/bot/bot.js';
import type { World } from '../../../src/bot/context/services.js';
import { buttonsOf } from '../../../src/chat/plain-text.js';
import type { WebOptions } from '../../../src/platforms/web/context.js';
import { WebPort } from '../../../src/platforms/web/port.js';
import { currentOf } from '../../../src/platforms/web/screen.js';
import type { Request } from '../../../src/platforms/web/wire.js';
import { Rig, textOf } from '../../bot/rig.js';
import { keyOn } from '../../fakes/web/served.js';
import { Tab } from '../../fakes/web/tab.js';

export const HOST_KEY = 'a-host-key-for-the-tests';

export class WebRig extends Rig {
  web!: WebPort;
  readonly guests: Guest[] = [];
  /** Everything that was logged, at any level. */
  readonly logged: string[] = [];

  constructor(
    private readonly options: Partial<WebOptions> = {},
    world: Partial<World> = {},
  ) {
    super(world);
    for (const level of ['debug', 'info', 'warn'] as const)
      this.world.log[level] = (fields, message) => void this.logged.push(`${message} ${JSON.stringify(fields)}`);
  }

  override async boot() {
    const { log, clock } = this.world;
    const usual = { host: '127.0.0.1', port: 0, hosts: { key: HOST_KEY }, walkIns: false };
    this.web = new WebPort({ ...usual, log, now: () => clock.now(), ...this.options });
    this.bot = new Bot(this.world, [this.chat, this.web], COMMANDS);
    await this.bot.start();
    for (const guest of this.guests) guest.port = this.web.port;
    await this.settle();
  }

  async stop() {
    await this.bot.stop();
    expect(this.errors).toEqual([]);
  }

  /** The bot has nothing left to do, and every tab has read what it was sent. */
  async settle() {
    await this.bot.idle();
    await Promise.all(this.guests.map((guest) => guest.catchUp()));
  }

  override async pass(ms: number) {
    await super.pass(ms);
    await this.settle();
  }

  stranger() {
    const guest = new Guest(this);
    this.guests.push(guest);
    return guest;
  }

  async arrive(path: string, body: object) {
    const guest = this.stranger();
    const { status, text } = await guest.ask(path, body);
    expect(status, text).toBe(200);
    await this.bot.idle();
    await guest.connect();
    return guest;
  }

  guest(code: string, name: string) {
    return this.arrive('/enter', { code, name });
  }

  /** A class that is opened in the browser. `link` is the key of its door's link. */
  async hostClass(options = '') {
    const host = await this.arrive('/host', { key: HOST_KEY });
    const door = await host.say(`/chips class open ${options}`);
    const id = host.need('Start').id.split(':')[1];
    return { host, id, link: keyOn({ text: door }), code: codeOn(door) };
  }
}

export function codeOn(text: string) {
  return /with the code ([A-Z0-9 ]+)/.exec(text)?.[1];
}

export class Guest extends Tab {
  constructor(private readonly rig: WebRig) {
    super(rig.web.port);
  }

  get text() {
    return [...this.messages.values()].map(({ card }) => textOf(card)).join('\n');
  }

  /** The card that the page would put in front of them. */
  get current() {
    return currentOf({ messages: [...this.messages.values()] });
  }

  /** A ping of the protocol's own, which costs the seat none of its allowance. */
  async catchUp() {
    if (!this.isOpen) return;
    const { socket } = this;
    await new Promise<void>((resolve) => {
      const finish = () => {
        socket.off('pong', finish).off('close', finish);
        resolve();
      };
      socket.on('pong', finish).on('close', finish).ping();
    });
  }

  find(label: string | RegExp) {
    const lobby = this.board?.kind === 'lobby' ? [{ ref: null, card: this.board.card }] : [];
    for (const { ref, card } of [...lobby, ...[...this.messages.values()].reverse()]) {
      const button = buttonsOf(card).find((each) =>
        typeof label === 'string' ? each.label === label : label.test(each.label),
      );
      if (button) return { ref, id: button.id };
    }
    return null;
  }

  need(label: string | RegExp) {
    const found = this.find(label);
    if (found === null) throw new Error(`There is no button "${label}" in:\n${this.text}`);
    return found;
  }

  /** Gives the replies that it drew. */
  async request(request: Request) {
    const known = new Set(this.messages.keys());
    await this.send(request);
    await this.rig.settle();
    const replies = [...this.messages.values()].filter(({ ref, origin }) => !known.has(ref) && origin === 'reply');
    return replies.map(({ card }) => textOf(card)).join('\n');
  }

  say(text: string) {
    return this.request({ type: 'typed', text, direct: false });
  }

  click(id: string, value?: string) {
    return this.request({ type: 'click', ref: null, id, value });
  }

  press(label: string | RegExp) {
    return this.request({ type: 'click', ...this.need(label) });
  }

  /** Presses the first button of each card that asks something before a class's games, or after them. */
  async answerAll() {
    for (let guard = 0; guard < 40; guard += 1) {
      const asks = /:(agree|ready|quiz|survey|rating|prefer|closing)\b/;
      const button = buttonsOf(this.current.card).find(({ id }) => asks.test(id) && !id.endsWith(':written'));
      if (button === undefined) return;
      await this.request({ type: 'click', ref: this.current.ref, id: button.id });
    }
  }
}
