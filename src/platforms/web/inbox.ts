import { LRUCache } from 'lru-cache';
import { MINUTE } from '../../base/time.js';
import type { Card } from '../../chat/card.js';
import type { Upload } from '../../chat/form.js';
import type { Action, Input, Receiver } from '../../chat/input.js';
import { guestRole, HOST_ROLE, type Visitor, WEB_SPACE } from '../../chat/site.js';
import { isReader, type Readers } from './readers.js';
import { parseRef, placeOf } from './ref.js';
import type { Request } from './wire.js';

/** A visitor, with what their cookies prove. */
export interface SeatHolder extends Visitor {
  readonly mayHost: boolean;
}

interface Extras {
  readonly uploads?: Readonly<Record<string, Upload>>;
  readonly admittedTo?: string;
}

function actionOf(request: Request, { uploads = {} }: Extras): Action {
  switch (request.type) {
    case 'click':
      return { kind: 'click', id: request.id, ...(request.value !== undefined && { value: request.value }) };
    case 'submit':
      return { kind: 'submit', id: request.id, answers: request.answers, uploads };
    case 'typed':
      return { kind: 'typed', text: request.text };
    case 'command':
      return { kind: 'command', path: request.path, options: request.options };
  }
}

/** Turns what a page asks for into the bot's inputs. */
export class Inbox {
  private readonly recent = new LRUCache<string, Promise<void>>({ max: 20_000, ttl: 10 * MINUTE });

  constructor(
    private readonly readers: Readers,
    readonly receiver: Receiver,
  ) {}

  /** A page that lost its connection cannot know what arrived, and sends it again. */
  receiveOnce(from: SeatHolder, request: Request & { readonly nonce: string }, extras: Extras = {}): Promise<void> {
    const key = `${from.userId}:${request.nonce}`;
    const received = this.recent.get(key) ?? this.receive(from, request, extras);
    this.recent.set(key, received);
    return received;
  }

  receive(from: SeatHolder, request: Request, extras: Extras = {}): Promise<void> {
    const { userId, name, channel } = from;
    const clicked = 'ref' in request ? request.ref : null;
    const named = clicked === null ? null : parseRef(clicked);
    // The bot edits the message that a click came from, so it must be one of the clicker's own.
    const ref = named !== null && isReader(from, named) ? named : null;
    const own = { kind: 'reply', owner: userId } as const;
    const batch = this.readers.feedOf(own).nextTime();
    const roles = [...(from.mayHost ? [HOST_ROLE] : []), ...(extras.admittedTo ? [guestRole(extras.admittedTo)] : [])];
    const input: Input = {
      sender: { platform: 'web', space: WEB_SPACE, userId, name, roles },
      place: ref?.kind === 'place' ? placeOf(ref) : { channel },
      direct: request.type === 'typed' ? request.direct : ref?.kind === 'dm',
      source: ref === null || clicked === null ? null : { ref: clicked, private: ref.kind !== 'place' },
      action: actionOf(request, extras),
      reply: async (card: Card) => this.readers.post(own, card, 'result', batch),
    };
    return this.receiver.receive(input);
  }
}
