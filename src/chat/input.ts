import type { Place } from '../base/place.js';
import type { Card } from './card.js';
import type { Form, Upload } from './form.js';
import type { MessageRef, Platform } from './platform.js';

export interface Sender {
  readonly platform: Platform;
  /** The server or workspace. Null in a Discord DM, which belongs to none. */
  readonly space: string | null;
  readonly userId: string;
  /** Chosen by the user, so never trusted. */
  readonly name: string;
  /** Discord role ids. Empty elsewhere. */
  readonly roles: readonly string[];
}

export type Action =
  /** A command that the platform has parsed. Numbers arrive as text. */
  | { readonly kind: 'command'; readonly path: readonly string[]; readonly options: Readonly<Record<string, string>> }
  /** A command as it was typed, such as `/chips play bots=2`. */
  | { readonly kind: 'typed'; readonly text: string }
  /** A button, or with `value` a select. */
  | { readonly kind: 'click'; readonly id: string; readonly value?: string }
  | {
      readonly kind: 'submit';
      readonly id: string;
      /** An optional field that was left empty is absent. */
      readonly answers: Readonly<Record<string, string>>;
      readonly uploads: Readonly<Record<string, Upload>>;
    };

export type Submission = Extract<Action, { kind: 'submit' }>;
/** A button, a select, or the form that a button opened. */
export type Press = Extract<Action, { kind: 'click' | 'submit' }>;

/** Something a person did, which the platform adapter has already acknowledged. */
export interface Input {
  readonly sender: Sender;
  readonly place: Place;
  /** The place is the person's DM with the bot. */
  readonly direct: boolean;
  /** The message that was clicked, or whose button opened the form. `private` if only the sender can see it. */
  readonly source: { readonly ref: MessageRef; readonly private: boolean } | null;
  readonly action: Action;
  /**
   * Answers with a new message that only the sender sees. It may be called more than once, or never.
   * Gives the message if `ChatPort.edit` can change it later. Throws `ChatError`.
   */
  reply(card: Card): Promise<MessageRef | null>;
}

/** What an adapter hands its inputs to. */
export interface Receiver {
  /** The form that a button opens, if it opens one. A form must be the first response, so this cannot wait. */
  formFor(buttonId: string): Form | null;
  /** Whether a button's answer is a new private message, and not a change to its own. Discord must be told at once. */
  repliesTo?(buttonId: string): boolean;
  /** Never rejects. A click that opened a form is not passed on. */
  receive(input: Input): Promise<void>;
}
