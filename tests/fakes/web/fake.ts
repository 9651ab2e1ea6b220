/** The real web server with no bot behind it, for the port's contract. A user's token is their id. */
import type { Receiver } from '../../../src/chat/input.js';
import type { Reception } from '../../../src/chat/site.js';
import { WebPort } from '../../../src/platforms/web/port.js';
import type { Request } from '../../../src/platforms/web/wire.js';
import type { ChatFake, FakeUser } from '../chat-fake.js';
import type { Tab } from './tab.js';
import { Tabs } from './tabs.js';

class FakeWeb extends Tabs {
  readonly channel = 'room';
  private connecting: Promise<unknown> = Promise.resolve();

  async start() {}

  override addUser(name: string) {
    const user = super.addUser(name);
    this.tabOf(user).cookies.set('chiptable-seat', user.id);
    this.connecting = Promise.all([this.connecting, this.tabOf(user).connect()]);
    return user;
  }

  /** A chat fake has a message by the time that its call returns. A tab has it a moment later, so each call waits for that. */
  makePort() {
    const complain = (_: object, message: string) => void this.violations.push(message);
    const log = { debug() {}, info() {}, warn: complain, error: complain };
    const port = new WebPort({ host: '127.0.0.1', port: 0, log, hosts: null, walkIns: false });
    const reception: Partial<Reception> = {
      visitorOf: async (userId) =>
        this.tabs.has(userId) ? { userId, person: userId, name: userId, channel: this.channel } : null,
      redraw: async () => ({ cards: [], board: null }),
      hostsAClass: async () => true,
      showsName: () => false,
      nameFormFor: async () => null,
      peopleFor: async () => [],
    };
    port.attach(reception as Reception);
    const arrived =
      <A extends unknown[], R>(call: (...args: A) => Promise<R>) =>
      async (...args: A) => {
        if (port.isOnline()) await this.connecting;
        const result = await call(...args);
        await this.catchUp();
        return result;
      };
    const start = port.start.bind(port);
    return Object.assign(port, {
      send: arrived(port.send.bind(port)),
      edit: arrived(port.edit.bind(port)),
      start: async (receiver: Receiver, commands) => {
        await start(
          { ...receiver, receive: (input) => receiver.receive({ ...input, reply: arrived(input.reply) }) },
          commands,
        );
        this.port = port.port;
        await this.catchUp();
        await this.reconnect();
      },
    });
  }

  private async catchUp() {
    for (const [id, tab] of this.tabs) {
      await tab.ping();
      for (const { ref, files } of tab.isOpen ? tab.messages.values() : [])
        for (const [index, { url }] of files.entries())
          Object.assign(this.seen.get(id).get(ref).files[index], { bytes: (await tab.ask(url)).bytes });
    }
  }

  /** The contract's receiver stays busy, so an input counts as taken once the server has answered a ping behind it. */
  protected override act(user: FakeUser, request: Request) {
    return this.timed(async () => {
      await this.connecting;
      const tab = this.tabOf(user);
      void tab.send(request);
      return (await tab.ping()) && tab.ping();
    });
  }

  protected override async upload(tab: Tab, body: FormData) {
    super.upload(tab, body).catch(() => {});
    return true;
  }
}

/** It has no faults to inject, as no service stands between the port and its readers. */
export function createWebFake() {
  return new FakeWeb(0) as unknown as ChatFake;
}
