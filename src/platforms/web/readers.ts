import { LRUCache } from 'lru-cache';
import type { WebSocket } from 'ws';
import { DAY } from '../../base/time.js';
import type { Attachment, Card } from '../../chat/card.js';
import type { Priority } from '../../chat/port.js';
import type { Visitor } from '../../chat/site.js';
import { Feed } from './feed.js';
import { LIMITS } from './limits.js';
import { formatRef, parseRef, type Ref } from './ref.js';
import type { ProjectorMessage, ServerMessage } from './wire.js';

export function send(socket: WebSocket, message: ServerMessage | ProjectorMessage): void {
  if (socket.bufferedAmount > LIMITS.unsentBytes) socket.terminate();
  else socket.send(JSON.stringify(message));
}

type Owner = Pick<Ref, 'kind' | 'owner'>;

function keyOf({ kind, owner }: Owner): string {
  return `${kind === 'place' ? 'channel' : 'user'}:${owner}`;
}

/** A visitor reads their own feed and their own channel's, and nothing else. */
export function isReader(visitor: Visitor, { kind, owner }: Owner): boolean {
  return owner === (kind === 'place' ? visitor.channel : visitor.userId);
}

function ownersOf({ userId, channel }: Visitor): Owner[] {
  return [
    { kind: 'dm', owner: userId },
    { kind: 'place', owner: channel },
  ];
}

/** Every feed, its files, and the sockets that are reading it. */
export class Readers {
  private readonly feeds = new LRUCache<string, Feed>({ max: 2 * LIMITS.sockets, ttl: DAY, updateAgeOnGet: true });
  private readonly sockets = new Map<string, Set<WebSocket>>();
  private readonly files = new LRUCache<string, Attachment>({
    maxSize: LIMITS.fileBytes,
    sizeCalculation: ({ bytes }) => bytes.length + 1,
    ttl: DAY,
  });

  constructor(readonly now: () => number) {}

  feedOf(owner: Owner): Feed {
    const key = keyOf(owner);
    const tell = (message: ServerMessage): void => {
      for (const socket of this.sockets.get(key) ?? []) send(socket, message);
    };
    const feed = this.feeds.get(key) ?? new Feed(this.now, tell);
    this.feeds.set(key, feed);
    return feed;
  }

  post(to: Omit<Ref, 'at'>, card: Card, priority: Priority, batch: number | null = null): string {
    const feed = this.feedOf(to);
    const ref = { ...to, at: feed.nextTime() };
    const files = (card.files ?? []).map((file, index) => {
      this.files.set(`${formatRef(ref)}/${index}`, file);
      return { name: file.name, alt: file.alt, url: `/files/${formatRef(ref)}/${index}` };
    });
    feed.add(ref, card, priority, { files, batch });
    return formatRef(ref);
  }

  file(ref: Ref, index: string): Attachment | undefined {
    return this.files.get(`${formatRef(ref)}/${index}`);
  }

  /** Oldest first. */
  socketsOf(userId: string): WebSocket[] {
    return [...(this.sockets.get(keyOf({ kind: 'dm', owner: userId })) ?? [])];
  }

  listen(visitor: Visitor, socket: WebSocket): void {
    for (const key of ownersOf(visitor).map(keyOf)) {
      const sockets = this.sockets.get(key) ?? new Set();
      this.sockets.set(key, sockets.add(socket));
      socket.once('close', () => sockets.delete(socket) && sockets.size === 0 && this.sockets.delete(key));
    }
  }

  feedsOf(visitor: Visitor): Feed[] {
    return ownersOf(visitor).map((owner) => this.feedOf(owner));
  }

  erase(visitor: Visitor): void {
    for (const key of ownersOf(visitor).map(keyOf)) this.feeds.delete(key);
    // A file outlasts its message's place in the feed.
    for (const key of [...this.files.keys()]) {
      const ref = parseRef(key.slice(0, key.lastIndexOf('/')));
      if (ref !== null && isReader(visitor, ref)) this.files.delete(key);
    }
  }
}
