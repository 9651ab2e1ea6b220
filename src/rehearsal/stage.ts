import type { Card } from '../chat/card.js';
import type { Action, Receiver, Sender } from '../chat/input.js';
import {
  ChatError,
  type ChatPort,
  type Destination,
  type MessageRef,
  type Parcel,
  type Place,
  type Platform,
  type Sent,
} from '../chat/port.js';

export interface StageMessage {
  readonly ref: MessageRef;
  /** The one user who can see it. Null if it is public. */
  readonly reader: string | null;
  readonly place: Place;
  readonly card: Card;
}

export const STAGE: Place = { channel: 'stage' };

/** A chat platform in memory, with no limits, on which simulated people meet the real runtime. */
export class Stage implements ChatPort {
  /** In the order they were sent. An edit replaces a message where it stands. */
  readonly messages = new Map<MessageRef, StageMessage>();
  private readonly listeners: ((message: StageMessage) => void)[] = [];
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

  async send(to: Destination, parcel: Parcel): Promise<Sent> {
    const card = parcel.render();
    if (card === null) return { kind: 'dropped' };
    return {
      kind: 'sent',
      ref: to.kind === 'place' ? this.post(null, to.place, card) : this.post(to.userId, STAGE, card),
    };
  }

  async edit(ref: MessageRef, parcel: Parcel): Promise<Sent> {
    const old = this.messages.get(ref);
    if (old === undefined) throw new ChatError('gone', 'There is no such message.');
    const card = parcel.render();
    if (card === null) return { kind: 'dropped' };
    this.show({ ...old, card });
    return { kind: 'sent', ref };
  }

  async openThread(under: MessageRef): Promise<Place> {
    return { ...STAGE, thread: under };
  }

  /** Hears every new or edited message. */
  listen(listener: (message: StageMessage) => void): void {
    this.listeners.push(listener);
  }

  /** Does something as a person. A click or a form names the message that it came from. */
  async act(sender: Sender, action: Action, from: StageMessage | Place = STAGE): Promise<void> {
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

  private show(message: StageMessage): void {
    this.messages.set(message.ref, message);
    for (const listener of this.listeners) listener(message);
  }
}
