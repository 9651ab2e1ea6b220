import type { Place } from '../base/place.js';
import type { Card } from '../chat/card.js';
import type { Action, Receiver, Sender } from '../chat/input.js';
import type { MessageRef, Platform } from '../chat/platform.js';
import { ChatError, type ChatPort, type Destination, type Outgoing, type Sent } from '../chat/port.js';

export interface MemoryMessage {
  readonly ref: MessageRef;
  /** The one user who can see it. Null if it is public. */
  readonly reader: string | null;
  readonly place: Place;
  readonly card: Card;
}

export const MEMORY_CHANNEL: Place = { channel: 'stage' };

/** A chat platform in memory, with no limits, on which simulated people meet the real runtime. */
export class MemoryChat implements ChatPort {
  /** In the order they were sent. An edit replaces a message where it stands. */
  readonly messages = new Map<MessageRef, MemoryMessage>();
  private readonly listeners: ((message: MemoryMessage) => void)[] = [];
  private receiver: Receiver | null = null;

  constructor(readonly platform: Platform = 'terminal') {}

  async start(receiver: Receiver): Promise<void> {
    this.receiver = receiver;
  }

  async stop(): Promise<void> {
    this.receiver = null;
  }

  isOnline(): boolean {
    return this.receiver !== null;
  }

  async send(to: Destination, outgoing: Outgoing): Promise<Sent> {
    const card = outgoing.render();
    if (card === null) return { kind: 'dropped' };
    return {
      kind: 'sent',
      ref: to.kind === 'place' ? this.post(null, to.place, card) : this.post(to.userId, MEMORY_CHANNEL, card),
    };
  }

  async edit(ref: MessageRef, outgoing: Outgoing): Promise<Sent> {
    const old = this.messages.get(ref);
    if (old === undefined) throw new ChatError('gone', 'There is no such message.');
    const card = outgoing.render();
    if (card === null) return { kind: 'dropped' };
    this.show({ ...old, card });
    return { kind: 'sent', ref };
  }

  async openThread(under: MessageRef): Promise<Place> {
    return { ...MEMORY_CHANNEL, thread: under };
  }

  /** Hears every new or edited message. */
  listen(listener: (message: MemoryMessage) => void): void {
    this.listeners.push(listener);
  }

  /** Does something as a person. A click or a form names the message that it came from. */
  async act(sender: Sender, action: Action, from: MemoryMessage | Place = MEMORY_CHANNEL): Promise<void> {
    const [place, source] =
      'ref' in from ? [from.place, { ref: from.ref, private: from.reader !== null }] : [from, null];
    const reply = async (card: Card): Promise<MessageRef> => this.post(sender.userId, place, card);
    await this.receiver?.receive({ sender, place, direct: false, source, action, reply });
  }

  private post(reader: string | null, place: Place, card: Card): MessageRef {
    const ref = `m${this.messages.size + 1}`;
    this.show({ ref, reader, place, card });
    return ref;
  }

  private show(message: MemoryMessage): void {
    this.messages.set(message.ref, message);
    for (const listener of this.listeners) listener(message);
  }
}
