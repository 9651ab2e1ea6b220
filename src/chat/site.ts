/**
 * Discord and Slack know who their users are, and keep their messages. For the browser, we have to. `Reception` is
 * the bot's half of that work, and `Site` is the web server's.
 */
import type { Card, Choice } from './card.js';
import type { Form } from './form.js';
import type { MessageRef } from './platform.js';
import type { ChatPort, Priority } from './port.js';
import type { Board, Projection } from './scene.js';

/** Every browser user is in this one space. */
export const WEB_SPACE = 'web';
/** The role of a browser user who has opened the operator's host link. */
export const HOST_ROLE = 'host';

/** The role of a browser user at the moment that they come in with this table's or class's code. */
export function guestRole(stream: string): string {
  return `guest:${stream}`;
}

/** Whoever holds a seat's token. */
export interface Visitor {
  readonly userId: string;
  /** Their pseudonym. */
  readonly person: string;
  readonly name: string;
  /** Where the tables and classes that they open put their public cards. */
  readonly channel: string;
}

export interface Seated {
  readonly visitor: Visitor;
  /** Null if the browser keeps the token that it came with. */
  readonly token: string | null;
}

/** What a code opens. A `seat` is somebody's own, on its way to another device. */
export interface Entrance {
  readonly kind: 'door' | 'seat';
  readonly title: string;
  readonly asksName: boolean;
}

export interface Arrival {
  readonly code: string;
  readonly name: string;
  readonly visitor: Visitor | null;
  /** Presses Join for a guest who may now enter `stream`. */
  press(visitor: Visitor, buttonId: string, stream: string): Promise<void>;
}

/** What a Prolific study's link holds, unchecked. */
export interface StudyArrival {
  readonly key: string;
  readonly participant: string;
  readonly study: string;
  readonly session: string;
  readonly visitor: Visitor | null;
}

export interface RedrawnCard {
  readonly ref: MessageRef;
  readonly card: Card;
  readonly priority: Priority;
  /** It is kept up to date, so it can be the card in front of them even with nothing to press. */
  readonly live: boolean;
}

/** A method that refuses throws `UserError`. */
export interface Reception {
  visitorOf(token: string): Promise<Visitor | null>;
  /** A seat for someone who came with no code. */
  newSeat(name: string): Promise<Seated>;
  signOut(token: string): Promise<void>;
  /** Null for a code that is wrong or has expired. */
  entranceOf(code: string, visitor: Visitor | null): Promise<Entrance | null>;
  enter(arrival: Arrival): Promise<Seated | null>;
  enterStudy(arrival: StudyArrival): Promise<Seated | null>;
  /** What they had on screen, drawn again from stored state, as after a restart. */
  redraw(visitor: Visitor): Promise<{ readonly cards: readonly RedrawnCard[]; readonly board: Board | null }>;
  hostsAClass(visitor: Visitor): Promise<boolean>;
  /** Whether this button puts its presser's name in front of others. */
  showsName(buttonId: string): boolean;
  /** The form that such a button opens first, for someone who has given no name. */
  nameFormFor(visitor: Visitor, buttonId: string): Promise<Form | null>;
  /** Whom a `user` field may offer, on the form that this button opens. */
  peopleFor(visitor: Visitor, buttonId: string): Promise<readonly Choice[]>;
  /** The class that a projector's key shows. */
  projectedClass(key: string): Promise<string | null>;
  projection(classId: string): Promise<Projection | null>;
  /** Null until the whole class may see it. */
  debriefPage(classId: string): Promise<string | null>;
}

export interface Site extends ChatPort {
  /** The public address, with no slash at its end. */
  readonly url: string;
  linkTo(page: 'join' | 'projector' | 'study', key: string): string;
  /** A PNG. */
  qrCode(link: string): Uint8Array;
  /** Called once, before the port starts. */
  attach(reception: Reception): void;
  /** Null takes that table's board away. */
  showBoard(userId: string, table: string, board: Board | null): void;
  /** Closes the user's sockets, since their tokens no longer hold. */
  disconnect(userId: string, why: 'moved' | 'erased'): void;
  /** Forgets what they were sent. Their next page is drawn from stored state. */
  dropCards(visitor: Visitor): void;
}

export function isSite(port: ChatPort): port is Site {
  return 'attach' in port;
}
