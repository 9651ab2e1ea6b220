import type { WebClient } from '@slack/web-api';
import { LRUCache } from 'lru-cache';
import type { Method, Pacer } from './pacer.js';
import { openedSchema, profileSchema } from './payloads.js';
import { isDirectChannel } from './refs.js';

const KEPT = 20_000;
const NAME_LIFE_MS = 60 * 60_000;
/** The longest that a look-up may hold up an input or a card. */
const PATIENCE_MS = 1500;

/** People's display names and DMs. Nothing here waits for a rate limit, or fails. */
export class Directory {
  private readonly names = new LRUCache<string, string>({ max: KEPT });
  private readonly handles = new LRUCache<string, string>({ max: KEPT });
  private readonly asked = new LRUCache<string, true>({ max: KEPT, ttl: NAME_LIFE_MS });
  private readonly dms = new LRUCache<string, string>({ max: KEPT });
  private readonly owners = new LRUCache<string, string>({ max: KEPT });

  constructor(
    private readonly web: WebClient,
    private readonly pacer: Pacer,
  ) {}

  /** `handle` is the payload's user name, which serves until the look-up is done. */
  async nameOf(userId: string, handle?: string): Promise<string> {
    if (handle) this.handles.set(userId, handle);
    if (!this.asked.has(userId)) {
      this.asked.set(userId, true);
      const wait = !this.names.has(userId) && this.pacer.hasRoomFor('users.info');
      const lookup = this.lookUp('users.info', async () => {
        const { profile } = profileSchema.parse(await this.web.users.info({ user: userId })).user;
        const name = profile.display_name || profile.real_name;
        if (name) this.names.set(userId, name);
      }).then((found) => {
        if (!found) this.asked.set(userId, true, { ttl: 60_000 });
      });
      if (wait) await patiently(lookup);
    }
    return this.names.get(userId) ?? this.handles.get(userId) ?? 'someone';
  }

  noteDm(userId: string, channel: string): void {
    this.dms.set(userId, channel);
    this.owners.set(channel, userId);
  }

  ownerOf(channel: string): string | undefined {
    return this.owners.get(channel);
  }

  knowsAsDm(userId: string, channel: string): boolean {
    return this.dms.get(userId) === channel;
  }

  /** A command also works in a DM between two people, which looks the same in its payload. In doubt, this says no. */
  async isDm(userId: string, channel: string): Promise<boolean> {
    if (isDirectChannel(channel) && !this.dms.has(userId) && this.pacer.hasRoomFor('conversations.open')) {
      const lookup = this.lookUp('conversations.open', async () => {
        this.noteDm(userId, openedSchema.parse(await this.web.conversations.open({ users: userId })).channel.id);
      });
      await patiently(lookup);
    }
    return this.knowsAsDm(userId, channel);
  }

  private lookUp(method: Method, call: () => Promise<void>): Promise<boolean> {
    return this.pacer.call(method, 'prompt', call).then(
      () => true,
      () => false,
    );
  }
}

function patiently(work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS);
    void work.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
