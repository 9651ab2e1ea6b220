import { randomUUID } from 'node:crypto';
import { Resvg } from '@resvg/resvg-js';
import { renderSVG } from 'uqr';
import type { Place } from '../../base/place.js';
import type { CommandSpec } from '../../chat/command.js';
import type { Receiver } from '../../chat/input.js';
import type { MessageRef } from '../../chat/platform.js';
import { ChatError, type Destination, type Outgoing, type Sent } from '../../chat/port.js';
import type { Board } from '../../chat/scene.js';
import type { Reception, Site, Visitor } from '../../chat/site.js';
import { originsOf } from './address.js';
import { Allowance } from './allowance.js';
import { appFor } from './app.js';
import type { WebOptions } from './context.js';
import { Inbox } from './inbox.js';
import { LIMITS } from './limits.js';
import { Outbox } from './outbox.js';
import { Projectors } from './projectors.js';
import { Readers } from './readers.js';
import { parseRef, type Ref } from './ref.js';
import { WebServer } from './server.js';
import { CLOSED } from './wire.js';

function refOf(ref: MessageRef): Ref {
  const parsed = parseRef(ref);
  if (parsed === null) throw new ChatError('gone', 'That is not a browser’s message.');
  return parsed;
}

/** The browser as a platform. As with a DM, a card counts as delivered whether or not its reader is looking. */
export class WebPort implements Site {
  readonly platform = 'web';
  url: string;
  /** The port that was taken, once started. */
  port: number;
  private readonly server = new WebServer();
  private readonly outbox = new Outbox();
  private readonly readers: Readers;
  private reception: Reception | null = null;
  private projectors: Projectors | null = null;

  constructor(private readonly options: WebOptions) {
    this.readers = new Readers(options.now ?? Date.now);
    this.port = options.port;
    [this.url] = originsOf(options);
  }

  attach(reception: Reception): void {
    this.reception = reception;
  }

  async start(receiver: Receiver, specs: readonly CommandSpec[]): Promise<void> {
    const { options, readers, reception } = this;
    if (reception === null) throw new Error('The web port needs a reception before it starts.');
    await this.server.start(options, (port) => {
      const origins = originsOf({ ...options, port });
      [this.port, this.url] = [port, origins[0]];
      this.projectors = new Projectors(reception, readers.now, options.log);
      return appFor({
        options,
        origins,
        reception,
        readers,
        run: randomUUID(),
        commands: specs.map(({ path, description, options }) => ({ path, description, options })),
        inbox: new Inbox(readers, receiver),
        projectors: this.projectors,
        allowances: {
          seat: new Allowance(LIMITS.seatRate),
          wrongCodes: new Allowance(LIMITS.wrongCodeRate),
          walkIns: new Allowance(LIMITS.walkInRate),
        },
        rehearsal: null,
      });
    });
  }

  async stop(): Promise<void> {
    this.outbox.stop();
    this.projectors?.stop();
    this.projectors = null;
    await this.server.stop();
  }

  isOnline(): boolean {
    return this.projectors !== null;
  }

  send(to: Destination, outgoing: Outgoing): Promise<Sent> {
    const target: Omit<Ref, 'at'> =
      to.kind === 'place'
        ? { kind: 'place', owner: to.place.channel, thread: to.place.thread }
        : { kind: 'dm', owner: to.userId };
    return this.outbox.push(outgoing, (card) => this.readers.post(target, card, outgoing.priority));
  }

  async edit(ref: MessageRef, outgoing: Outgoing): Promise<Sent> {
    const target = refOf(ref);
    return this.outbox.push(outgoing, (card) => {
      const feed = this.readers.feedOf(target);
      // An edit under the message's own name belongs to no post.
      if (outgoing.key !== ref || !feed.revise(target, card)) feed.edit(target, card, outgoing.priority);
      return ref;
    });
  }

  async openThread(under: MessageRef): Promise<Place> {
    const { kind, owner, at } = refOf(under);
    if (kind !== 'place') throw new ChatError('forbidden', 'A private message can have no thread.');
    return { channel: owner, thread: String(at) };
  }

  linkTo(page: 'join' | 'projector' | 'study', key: string): string {
    // Prolific adds its ids to the query, and shows the link to everyone whom it invites.
    if (page === 'study') return `${this.url}/?study=${key}`;
    return page === 'join' ? `${this.url}/#join=${key}` : `${this.url}/projector#key=${key}`;
  }

  qrCode(link: string): Uint8Array {
    const svg = renderSVG(link, { border: 3, pixelSize: 10 });
    return new Uint8Array(new Resvg(svg, { font: { loadSystemFonts: false } }).render().asPng());
  }

  showBoard(userId: string, table: string, board: Board | null): void {
    this.readers.feedOf({ kind: 'dm', owner: userId }).showBoard(table, board);
  }

  disconnect(userId: string, why: 'moved' | 'erased'): void {
    for (const socket of this.readers.socketsOf(userId)) socket.close(CLOSED.signedOut, why);
  }

  dropCards(visitor: Visitor): void {
    this.readers.erase(visitor);
  }
}
