import type { WebSocket } from 'ws';
import type { Web } from './context.js';
import type { SeatHolder } from './inbox.js';
import { LIMITS } from './limits.js';
import { parseMessage } from './parse-message.js';
import { send } from './readers.js';
import { parseRef } from './ref.js';
import { CLOSED, type ClientMessage } from './wire.js';

/** RFC 6455's close codes. */
const POLICY_VIOLATION = 1008;
const SERVER_ERROR = 1011;

async function redraw({ readers, reception }: Web, holder: SeatHolder): Promise<void> {
  const feed = readers.feedOf({ kind: 'dm', owner: holder.userId });
  const restore = async (): Promise<void> => {
    const { cards, board } = await reception.redraw(holder);
    for (const card of cards) {
      const ref = parseRef(card.ref);
      if (ref?.owner === holder.userId) feed.restore(ref, card);
    }
    if (board !== null && feed.board === null) feed.showBoard(board.table, board);
  };
  feed.redrawn ??= restore().catch((error: unknown) => {
    feed.redrawn = null;
    throw error;
  });
  await feed.redrawn;
}

async function greet(web: Web, socket: WebSocket, holder: SeatHolder, token: string): Promise<void> {
  const { readers, run, commands } = web;
  const { userId } = holder;
  await redraw(web, holder);
  // The seat may have moved or been erased while we waited, when this socket was not yet listed to be closed.
  if ((await web.reception.visitorOf(token)) === null) socket.close(CLOSED.signedOut);
  if (socket.readyState !== socket.OPEN) return;
  readers.listen(holder, socket);
  for (const old of readers.socketsOf(userId).slice(0, -LIMITS.socketsPerSeat)) old.close(CLOSED.tooManyTabs);
  const feeds = readers.feedsOf(holder);
  const messages = feeds.flatMap((feed) => feed.messages);
  send(socket, { type: 'hello', run, now: readers.now(), commands, messages, board: feeds[0]?.board ?? null });
}

async function answer(web: Web, socket: WebSocket, holder: SeatHolder, message: ClientMessage): Promise<void> {
  if (message.type === 'ping') return send(socket, { type: 'pong' });
  // Only a button that shows a name waits for the store, so that no move is overtaken by the next message.
  const naming =
    message.type === 'click' && web.reception.showsName(message.id)
      ? await web.reception.nameFormFor(holder, message.id)
      : null;
  const form = naming ?? (message.type === 'click' ? web.inbox.receiver.formFor(message.id) : null);
  if (message.type === 'click' && form !== null) {
    const picksPeople = form.fields.some(({ kind }) => kind === 'user');
    const people = picksPeople ? await web.reception.peopleFor(holder, message.id) : [];
    send(socket, { type: 'form', ref: message.ref, form, people });
  } else await web.inbox.receiveOnce(holder, message);
  send(socket, { type: 'done', nonce: message.nonce });
}

/** One open page of one seat. It gets that seat's cards, and whatever it sends comes from that seat. */
export function serveSeat(web: Web, socket: WebSocket, holder: SeatHolder, token: string): void {
  const fail = (error: unknown): void => {
    web.options.log.warn({ error: String(error) }, 'A browser could not be served, and will connect again');
    socket.close(SERVER_ERROR);
  };
  const greeted = greet(web, socket, holder, token).catch(fail);
  socket.on('message', (data, isBinary) => {
    if (socket.readyState !== socket.OPEN) return;
    const message = !isBinary && web.allowances.seat.spend(holder.userId) ? parseMessage(String(data)) : null;
    if (message === null) return socket.close(POLICY_VIOLATION);
    greeted
      .then(() => (socket.readyState === socket.OPEN ? answer(web, socket, holder, message) : undefined))
      .catch(fail);
  });
}
