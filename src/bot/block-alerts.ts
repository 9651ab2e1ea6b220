import { LRUCache } from 'lru-cache';
import { MINUTE, SECOND } from '../base/time.js';
import { type BlockReason, isMonitored } from '../chat/blocked.js';
import type { Input, Receiver } from '../chat/input.js';
import { blockedCard } from '../screens/blocked.js';
import type { Services } from './context/services.js';

const CHECK_EVERY = 5 * SECOND;
/** A private reply is easily missed, so someone who keeps pressing is told again. */
const REPEAT_AFTER = 5 * MINUTE;
/** No platform lets us answer a click later than this. */
const REPLY_LIFE = 30 * MINUTE;

interface Sender {
  readonly reply: Input['reply'];
  toldAt: number | null;
}

/**
 * Says so when a platform stops taking our messages. An answer to somebody's own click or command needs no bot token
 * and is outside the message limit, so hosts are told at once through their latest one, and anyone else at their next.
 */
export class BlockAlerts {
  /** By platform and user id. */
  private readonly senders = new LRUCache<string, Sender>({ max: 5000, ttl: REPLY_LIFE });
  private readonly logged = new Map<string, BlockReason | null>();
  private cancel: (() => void) | null = null;

  constructor(private readonly services: Services) {}

  /** The same receiver, which also remembers how to answer each sender. */
  around(receiver: Receiver): Receiver {
    const receive = async (input: Input): Promise<void> => {
      const { platform, userId } = input.sender;
      const port = this.services.ports.get(platform);
      if (!isMonitored(port)) return receiver.receive(input);
      const key = `${platform}:${userId}`;
      const sender = { reply: input.reply, toldAt: this.senders.get(key)?.toldAt ?? null };
      this.senders.set(key, sender);
      await receiver.receive(input);
      const reason = port.blocked();
      const toldLately = sender.toldAt !== null && this.services.clock.now() < sender.toldAt + REPEAT_AFTER;
      if (reason !== null && !toldLately) await this.tell(sender, platform, reason);
    };
    return { ...receiver, receive };
  }

  start(): void {
    const { ports, clock, activity, log } = this.services;
    if (![...ports.values()].some(isMonitored)) return;
    this.cancel = clock.at(clock.now() + CHECK_EVERY, () => {
      this.start();
      void activity
        .track(() => this.check())
        .catch((error) => log.warn({ error: String(error) }, 'No host could be alerted'));
    });
  }

  stop(): void {
    this.cancel?.();
  }

  private async check(): Promise<void> {
    const { ports, log } = this.services;
    for (const [platform, port] of ports) {
      const reason = isMonitored(port) ? port.blocked() : null;
      if (reason === (this.logged.get(platform) ?? null)) continue;
      this.logged.set(platform, reason);
      if (reason === null) {
        log.info({ platform }, 'A platform is no longer refusing our messages');
        for (const [key, sender] of this.senders) if (key.startsWith(`${platform}:`)) sender.toldAt = null;
      } else {
        log.error({ platform, reason }, 'A platform has stopped taking our messages');
        await this.tellHosts(platform, reason);
      }
    }
  }

  private async tellHosts(platform: string, reason: BlockReason): Promise<void> {
    const { store, classes, people } = this.services;
    const heads = await store.streams.list({ kind: 'class', ended: false });
    const classrooms = await Promise.all(heads.map(({ id }) => classes.read(id)));
    const hosts = await people.lookUp(classrooms.flatMap((classroom) => classroom?.hosts ?? []));
    const alerts = [...hosts.values()].map(async (host) => {
      const sender = host.platform === platform ? this.senders.get(`${platform}:${host.userId}`) : undefined;
      if (sender?.toldAt === null) await this.tell(sender, platform, reason);
    });
    await Promise.all(alerts);
  }

  private async tell(sender: Sender, platform: string, reason: BlockReason): Promise<void> {
    sender.toldAt = this.services.clock.now();
    await sender.reply(blockedCard(platform, reason)).catch(() => {
      // Their next click brings a fresh way to answer them.
      sender.toldAt = null;
    });
  }
}
