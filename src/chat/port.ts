import type { Place } from '../base/place.js';
import type { Card } from './card.js';
import type { CommandSpec } from './command.js';
import type { Receiver } from './input.js';
import type { MessageRef, Platform } from './platform.js';

export type Destination =
  | { readonly kind: 'place'; readonly place: Place }
  /** A direct message. Fails as `forbidden` when the person's DMs are closed. */
  | { readonly kind: 'dm'; readonly userId: string }
  /**
   * A private reply to whatever the person last did in this space. Fails as `gone` when that is too long ago,
   * or was before a restart. A platform whose DMs are always open sends a DM.
   */
  | { readonly kind: 'reply'; readonly userId: string; readonly space: string };

/** The rate limit is spent in this order. */
export type Priority = 'prompt' | 'result' | 'tidy';

export interface Outgoing {
  /** Called once a slot is granted, so that the newest state goes out. Null means it is no longer wanted. */
  render(): Card | null;
  readonly priority: Priority;
  /** The same on every attempt at one message, for platforms that can drop duplicates. */
  readonly key: string;
}

/** `ref` is null for a message that arrived but cannot be edited. `quiet` says that its reader was not notified. */
export type Sent =
  { readonly kind: 'sent'; readonly ref: MessageRef | null; readonly quiet?: boolean } | { readonly kind: 'dropped' };

/** `retry`: try later. `gone`: the target no longer exists. `forbidden`: not allowed, so do not ask again. */
export type ChatErrorKind = 'retry' | 'gone' | 'forbidden' | 'unknown';

export class ChatError extends Error {
  constructor(
    readonly kind: ChatErrorKind,
    message: string,
    readonly retryAfterMs: number | null = null,
  ) {
    super(message);
    this.name = 'ChatError';
  }
}

/** One chat platform. Its methods pace themselves, time out, and throw nothing but `ChatError`. */
export interface ChatPort {
  readonly platform: Platform;
  /**
   * Present where private replies notify nobody, are rationed, and are possible only for `lastMs` after the person
   * acts, and not after a restart. A class then keeps one card a student, and calls them to it with a mention.
   */
  readonly quietReplies?: { readonly lastMs: number };
  /** Connects, registers the commands where the platform allows, and resolves once inputs can arrive. */
  start(receiver: Receiver, commands: readonly CommandSpec[]): Promise<void>;
  /** Disconnects. Whatever still waits for a slot fails as `retry`. */
  stop(): Promise<void>;
  /** Whether people's clicks can reach us now. Clocks do not run out while they cannot. */
  isOnline(): boolean;
  send(to: Destination, outgoing: Outgoing): Promise<Sent>;
  /** Goes through the latest click on that message where it can, which costs none of the shared rate limit. */
  edit(ref: MessageRef, outgoing: Outgoing): Promise<Sent>;
  /** Deletes one of the bot's public messages. */
  remove?(ref: MessageRef): Promise<void>;
  /** Opens a thread under a message, or finds the one it has. `forbidden` where there can be none. */
  openThread(under: MessageRef, title: string): Promise<Place>;
}
