/** Tabs for a bot in another process, which serves them on a loopback port. */

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import type { FakeUser, SeenMessage } from '../chat-fake.js';
import { Tab } from './tab.js';
import { Tabs } from './tabs.js';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** The key in the link of a door's card, or of a projector's. */
export function keyOn({ text }: Pick<SeenMessage, 'text'>) {
  return /#(?:join|key)=(\w+)/.exec(text)?.[1];
}

export class ServedTabs extends Tabs {
  readonly hostKey = randomBytes(16).toString('hex');
  private found = false;

  async start() {
    this.port = await freePort();
  }

  /** The first few calls say no, while they look for the server. */
  override isConnected() {
    if (!this.found)
      new Tab(this.port).ask('/session').then(
        () => {
          this.found = true;
        },
        () => {},
      );
    return this.found;
  }

  settings() {
    return { WEB_PORT: String(this.port), WEB_HOST_KEY: this.hostKey };
  }

  /** Opens the host link. */
  host(user: FakeUser) {
    return this.arrive(user, '/host', { key: this.hostKey });
  }

  /** Opens a door's link, and gives their name. */
  async join(user: FakeUser, code: string) {
    await this.tabOf(user).ask('/entrance', { code });
    await this.arrive(user, '/enter', { code, name: user.name });
  }

  private async arrive(user: FakeUser, path: string, body: object) {
    const tab = this.tabOf(user);
    const { status, text } = await tab.ask(path, body);
    if (status !== 200 || (await tab.connect()) !== 101) throw new Error(`${user.name} was turned away: ${text}`);
  }
}
