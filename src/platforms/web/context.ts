import type { IncomingMessage } from 'node:http';
import type { Context } from 'hono';
import type { WebSocket } from 'ws';
import type { Log } from '../../base/log.js';
import type { CommandSpec } from '../../chat/command.js';
import type { Reception } from '../../chat/site.js';
import type { Listening } from './address.js';
import type { Allowance } from './allowance.js';
import type { Inbox } from './inbox.js';
import type { Projectors } from './projectors.js';
import type { Readers } from './readers.js';

export interface WebOptions extends Listening {
  readonly log: Log;
  /** Who may open a class: whoever has this key, `anyone`, or with null nobody. */
  readonly hosts: { readonly key: string } | 'anyone' | null;
  /** Whether someone with no code may take a seat, to play the bots. */
  readonly walkIns: boolean;
  /** Makes the slides of a simulated class, for the first page to offer. */
  readonly rehearse?: () => Promise<string>;
  readonly now?: () => number;
}

/** What every route can reach. */
export interface Web {
  readonly options: WebOptions;
  readonly origins: readonly string[];
  readonly run: string;
  readonly commands: readonly CommandSpec[];
  readonly reception: Reception;
  readonly readers: Readers;
  readonly inbox: Inbox;
  readonly projectors: Projectors;
  readonly allowances: Readonly<Record<'seat' | 'wrongCodes' | 'walkIns', Allowance>>;
  /** The rehearsal's slides, once somebody has asked for them. */
  rehearsal: Promise<string> | null;
}

export interface Bindings {
  readonly incoming: IncomingMessage;
  /** Present on a request for a WebSocket. A route calls it to accept. */
  readonly upgrade?: (open: (socket: WebSocket) => void) => void;
}

export type Exchange = Context<{ Bindings: Bindings }>;
