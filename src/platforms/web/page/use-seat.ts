import { useEffect, useMemo, useState } from 'preact/hooks';
import { notice } from '../../../chat/card.js';
import type { CommandSpec } from '../../../chat/command.js';
import { WORDS } from '../../../screens/guests/page-words.js';
import { EMPTY, greeted, type Screen, withBoard, withMessage } from '../screen.js';
import type { Request, ServerMessage, Session } from '../wire.js';
import { ask } from './api.js';
import { setServerTime } from './clock.js';
import { Connection, type Ending } from './connection.js';

export type OpenForm = Extract<ServerMessage, { type: 'form' }>;

export interface SeatState {
  readonly status: 'connecting' | 'open' | 'lost' | 'tooManyTabs';
  readonly screen: Screen;
  readonly commands: readonly CommandSpec[];
  readonly form: OpenForm | null;
}

export interface SeatControls {
  /** Resolves once the bot has dealt with it, however often the connection drops first. */
  request(request: Request): Promise<void>;
  update(change: (state: SeatState) => Partial<SeatState>): void;
  reopen(): void;
}

/** `crypto.randomUUID` needs TLS, which a room on one wifi does not have. */
export function newNonce(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

function unsure(screen: Screen): Screen {
  const card = notice(WORDS.unsure);
  return { ...screen, notice: { ref: 'unsure', origin: 'post', at: 0, raisedAt: null, batch: null, card, files: [] } };
}

function connect(update: SeatControls['update'], onEnd: (why: Ending) => void): SeatControls & { close(): void } {
  const pending = new Map<string, { readonly request: Request; readonly done: () => void; sentIn: string | null }>();
  let run: string | null = null;
  const flush = (): void => {
    for (const [nonce, entry] of run === null ? [] : pending) {
      // A restarted bot has forgotten its nonces. Any button is safe to press twice, but a form or a command may not be.
      if (entry.request.type !== 'click' && entry.sentIn !== null && entry.sentIn !== run) {
        settle(nonce);
        update(({ screen }) => ({ screen: unsure(screen) }));
      } else transmit(nonce);
    }
  };
  const transmit = (nonce: string): void => {
    const entry = pending.get(nonce);
    if (entry === undefined || run === null) return;
    entry.sentIn = run;
    const message = { ...entry.request, nonce };
    connection.send(message);
  };
  const settle = (nonce: string): void => {
    pending.get(nonce)?.done();
    pending.delete(nonce);
  };
  const onMessage = (message: ServerMessage): void => {
    switch (message.type) {
      case 'hello':
        setServerTime(message.now);
        run = message.run;
        update(({ screen }) => ({
          status: 'open',
          commands: message.commands,
          screen: greeted(screen, message.messages, message.board),
        }));
        flush();
        break;
      case 'message':
        update(({ screen }) => ({ screen: withMessage(screen, message.message) }));
        break;
      case 'board':
        update(({ screen }) => ({ screen: withBoard(screen, message.board) }));
        break;
      case 'form':
        update(() => ({ form: message }));
        break;
      case 'done':
        settle(message.nonce);
        break;
      case 'pong':
        break;
    }
  };
  const connection = new Connection<ServerMessage>('/socket', {
    onMessage,
    onLost() {
      run = null;
      update(() => ({ status: 'lost' }));
    },
    onEnd(why) {
      run = null;
      if (why === 'tooManyTabs') update(() => ({ status: why }));
      else onEnd(why);
    },
    isWelcome: () =>
      ask<Session>('/session').then(
        ({ name }) => name !== null,
        () => true,
      ),
  });
  return {
    update,
    reopen: () => connection.open(),
    close: () => connection.close(),
    request: (request) =>
      new Promise((done) => {
        const nonce = newNonce();
        pending.set(nonce, { request, done, sentIn: null });
        transmit(nonce);
      }),
  };
}

export function useSeat(onEnd: (why: Ending) => void): [SeatState, SeatControls] {
  const [state, setState] = useState<SeatState>({ status: 'connecting', screen: EMPTY, commands: [], form: null });
  const controls = useMemo(() => connect((change) => setState((old) => ({ ...old, ...change(old) })), onEnd), [onEnd]);
  useEffect(() => {
    controls.reopen();
    return controls.close;
  }, [controls]);
  return [state, controls];
}
