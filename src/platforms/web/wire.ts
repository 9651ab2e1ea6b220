/** What passes between the server and the page. Both import this, so it holds nothing that only one of them can run. */
import type { Card, Choice } from '../../chat/card.js';
import type { CommandSpec } from '../../chat/command.js';
import type { Form } from '../../chat/form.js';
import type { Board, Projection } from '../../chat/scene.js';

export interface FileLink {
  readonly name: string;
  readonly url: string;
  /** Present on a picture. */
  readonly alt?: string;
}

export interface Message {
  readonly ref: string;
  /** A `post` is sent or kept up to date by the bot, a `reply` answers the reader, and `public` is a channel's. */
  readonly origin: 'post' | 'reply' | 'public';
  /** When it was first sent. It rises with each message to one reader, and tells nothing of anyone else's. */
  readonly at: number;
  /** When it last asked for something new. The post that did so last is the reader's current card. */
  readonly raisedAt: number | null;
  /** The replies to one input share this. */
  readonly batch: number | null;
  readonly card: Omit<Card, 'files'>;
  readonly files: readonly FileLink[];
}

export type ServerMessage =
  | {
      readonly type: 'hello';
      /** Changes when the bot restarts. */
      readonly run: string;
      readonly now: number;
      readonly commands: readonly CommandSpec[];
      readonly messages: readonly Message[];
      readonly board: Board | null;
    }
  | { readonly type: 'message'; readonly message: Message }
  | { readonly type: 'board'; readonly board: Board | null }
  | { readonly type: 'form'; readonly ref: string | null; readonly form: Form; readonly people: readonly Choice[] }
  /** The input with this `nonce` has been dealt with, and whatever it changed is stored. */
  | { readonly type: 'done'; readonly nonce: string }
  | { readonly type: 'pong' };

export type ProjectorMessage =
  { readonly type: 'projection'; readonly now: number; readonly projection: Projection } | { readonly type: 'pong' };

export type Request =
  | { readonly type: 'click'; readonly ref: string | null; readonly id: string; readonly value?: string }
  | { readonly type: 'submit'; readonly ref: string | null; readonly id: string; readonly answers: Answers }
  /** `direct` is for what concerns nobody else, as in a DM. */
  | { readonly type: 'typed'; readonly text: string; readonly direct: boolean }
  | { readonly type: 'command'; readonly path: readonly string[]; readonly options: Answers };

export type Answers = Readonly<Record<string, string>>;

/** A request that is sent again under the same `nonce` is carried out once. */
export type ClientMessage = (Request & { readonly nonce: string }) | { readonly type: 'ping' };

/** Why the server closed a socket. After any other code, the page connects again. */
export const CLOSED = { signedOut: 4401, tooManyTabs: 4409 } as const;

/** The answer to `GET /session`. */
export interface Session {
  /** Null without a seat. */
  readonly name: string | null;
  readonly mayPlay: boolean;
  readonly mayHost: boolean;
  readonly hasRehearsal: boolean;
}
