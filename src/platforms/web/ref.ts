import type { Place } from '../../base/place.js';
import type { MessageRef } from '../../chat/platform.js';

/** A ref says whose feed a message is in, and where, so that an edit can put it back after a restart. */
export interface Ref {
  readonly kind: 'dm' | 'reply' | 'place';
  /** A user's id, or for a `place` its channel. */
  readonly owner: string;
  readonly at: number;
  readonly thread?: string;
}

export function formatRef({ kind, owner, at, thread }: Ref): MessageRef {
  return [kind, owner, at, ...(thread === undefined ? [] : [thread])].join(':');
}

export function parseRef(ref: MessageRef): Ref | null {
  const [, kind, owner, at, thread] = /^(dm|reply|place):([\w-]+):(\d{1,15})(?::(\d{1,15}))?$/.exec(ref) ?? [];
  if (owner === undefined) return null;
  return { kind: kind === 'dm' || kind === 'reply' ? kind : 'place', owner, at: Number(at), thread };
}

export function placeOf({ owner, thread }: Pick<Ref, 'owner' | 'thread'>): Place {
  return thread === undefined ? { channel: owner } : { channel: owner, thread };
}
