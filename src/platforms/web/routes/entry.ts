/** The ways to a seat. Codes and keys come in a POST's body, and in a link after `#`, so they reach no log. */
import { z } from 'zod';
import { isShortCode } from '../../../chat/codes.js';
import type { Seated, Visitor } from '../../../chat/site.js';
import { DEFAULT_NAMES, REFUSED } from '../../../screens/guests/refusals.js';
import { hostProof, mayHost, type Route, readCookie, refuse, route, sameSecret, writeCookie } from '../access.js';
import { isLoopback, networkOf } from '../address.js';
import type { Exchange, Web } from '../context.js';
import { CLOSED, type Session } from '../wire.js';
import { jsonBody } from './body.js';

const secret = z.string().max(200);

/** A proxy on this machine adds the address that it saw to the end of X-Forwarded-For. From elsewhere, that is not believed. */
function addressOf(c: Exchange, { options }: Web): string {
  const peer = c.env.incoming.socket.remoteAddress ?? '';
  const proxied = options.url !== undefined && isLoopback(peer);
  return networkOf((proxied && c.req.header('x-forwarded-for')?.split(',').at(-1)?.trim()) || peer);
}

/** A link's key is too long to guess and is never slowed, so a guesser cannot lock out the room that they sit in. */
export async function tryCode<T>(c: Exchange, web: Web, code: string, attempt: () => Promise<T | null>): Promise<T> {
  const [address, short] = [addressOf(c, web), isShortCode(code)];
  if (short && !web.allowances.wrongCodes.spend(address)) refuse(429, REFUSED.guessing);
  let wrong = false;
  try {
    const found = await attempt();
    wrong = found === null;
    return found ?? refuse(404, short ? REFUSED.wrongCode : REFUSED.deadLink);
  } finally {
    if (short && !wrong) web.allowances.wrongCodes.refund(address);
  }
}

function sessionOf({ options }: Web, name: string | null, hosts: boolean): Session {
  const mayHost = hosts || options.hosts === 'anyone';
  return { name, mayHost, mayPlay: name !== null || options.walkIns, hasRehearsal: options.rehearse !== undefined };
}

export function seatedAs(c: Exchange, web: Web, { visitor, token }: Seated, hosts = false): Response {
  if (token !== null) writeCookie(c, web, 'seat', token);
  return c.json(sessionOf(web, visitor.name, hosts || mayHost(c, web, visitor.userId)));
}

async function seatFor(web: Web, visitor: Visitor | null, name: string): Promise<Seated> {
  if (visitor !== null) return { visitor, token: null };
  return web.allowances.walkIns.spend('all') ? web.reception.newSeat(name) : refuse(503, REFUSED.busy);
}

export const ENTRY_ROUTES: readonly Route[] = [
  route('GET', '/session', 'anyone', (c, web, asker) =>
    c.json(sessionOf(web, asker?.name ?? null, asker?.mayHost ?? false)),
  ),

  route('POST', '/seat', 'anyone', async (c, web, asker) => {
    if (asker === null && !web.options.walkIns) refuse(403, REFUSED.needsCode);
    return seatedAs(c, web, await seatFor(web, asker, DEFAULT_NAMES.player));
  }),

  route('POST', '/host', 'anyone', async (c, web, asker) => {
    const { key } = await jsonBody(c, z.object({ key: secret }));
    const { hosts } = web.options;
    if (hosts === null || (hosts !== 'anyone' && !sameSecret(key, hosts.key))) refuse(403, REFUSED.wrongHostLink);
    const seated = asker ? { visitor: asker, token: null } : await web.reception.newSeat(DEFAULT_NAMES.host);
    if (hosts !== 'anyone') writeCookie(c, web, 'host', hostProof(hosts.key, seated.visitor.userId));
    return seatedAs(c, web, seated, true);
  }),

  route('POST', '/entrance', 'anyone', async (c, web, asker) => {
    const { code } = await jsonBody(c, z.object({ code: secret }));
    return c.json(await tryCode(c, web, code, () => web.reception.entranceOf(code, asker)));
  }),

  route('POST', '/enter', 'anyone', async (c, web, asker) => {
    const { code, name } = await jsonBody(c, z.object({ code: secret, name: z.string().max(200) }));
    const press = (visitor: Visitor, id: string, admittedTo: string): Promise<void> =>
      web.inbox.receive({ ...visitor, mayHost: false }, { type: 'click', ref: null, id }, { admittedTo });
    return seatedAs(
      c,
      web,
      await tryCode(c, web, code, () => web.reception.enter({ code, name, visitor: asker, press })),
    );
  }),

  route('POST', '/sign-out', 'seat', async (c, web, { userId }) => {
    await web.reception.signOut(readCookie(c, web, 'seat') ?? '');
    for (const socket of web.readers.socketsOf(userId)) socket.close(CLOSED.signedOut);
    for (const cookie of ['seat', 'host'] as const) writeCookie(c, web, cookie, null);
    return c.json(sessionOf(web, null, false));
  }),
];
