/** Who is asking. Every route names the role that it needs, and gets what that role proves. */
import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { HTTPException } from 'hono/http-exception';
import { DAY, SECOND } from '../../base/time.js';
import { REFUSED } from '../../screens/guests/refusals.js';
import type { Exchange, Web } from './context.js';
import type { SeatHolder } from './inbox.js';

type Cookie = 'seat' | 'host' | 'projector';

/** Behind TLS, the `__Host-` prefix keeps a sibling domain from planting a cookie of its own. */
function cookieOptions(c: Exchange, web: Web): { name(cookie: Cookie): string; secure: boolean } {
  const secure = web.origins.some((origin) => origin === `https://${c.req.header('host')}`);
  return { secure, name: (cookie) => `${secure ? '__Host-' : ''}chiptable-${cookie}` };
}

export function readCookie(c: Exchange, web: Web, cookie: Cookie): string | undefined {
  return getCookie(c, cookieOptions(c, web).name(cookie));
}

/** Null removes it. */
export function writeCookie(c: Exchange, web: Web, cookie: Cookie, value: string | null): void {
  const { name, secure } = cookieOptions(c, web);
  const options = { httpOnly: true, sameSite: 'Strict', secure, path: '/' } as const;
  if (value === null) deleteCookie(c, name(cookie), options);
  else setCookie(c, name(cookie), value, { ...options, maxAge: (365 * DAY) / SECOND });
}

export function sameSecret(a: string, b: string): boolean {
  const digest = (secret: string): Buffer => createHash('sha256').update(secret).digest();
  return timingSafeEqual(digest(a), digest(b));
}

/** The host cookie. It holds for one seat, and ends when the operator changes the key. */
export function hostProof(key: string, userId: string): string {
  return createHmac('sha256', key).update(userId).digest('base64url');
}

export function mayHost(c: Exchange, web: Web, userId: string): boolean {
  const { hosts } = web.options;
  if (hosts === null || hosts === 'anyone') return hosts === 'anyone';
  return sameSecret(readCookie(c, web, 'host') ?? '', hostProof(hosts.key, userId));
}

export function refuse(status: 400 | 401 | 403 | 404 | 413 | 429 | 503, message: string): never {
  throw new HTTPException(status, { message });
}

async function anyone(c: Exchange, web: Web): Promise<SeatHolder | null> {
  const token = readCookie(c, web, 'seat');
  const visitor = token === undefined ? null : await web.reception.visitorOf(token);
  if (visitor === null) return null;
  if (!web.allowances.seat.spend(visitor.userId)) refuse(429, REFUSED.tooFast);
  return { ...visitor, mayHost: mayHost(c, web, visitor.userId) };
}

async function seat(c: Exchange, web: Web): Promise<SeatHolder> {
  return (await anyone(c, web)) ?? refuse(401, REFUSED.noSeat);
}

async function host(c: Exchange, web: Web): Promise<SeatHolder> {
  const holder = await seat(c, web);
  return (await web.reception.hostsAClass(holder)) ? holder : refuse(403, REFUSED.notHost);
}

async function projector(c: Exchange, web: Web): Promise<{ readonly key: string; readonly classId: string }> {
  const key = readCookie(c, web, 'projector') ?? refuse(401, REFUSED.noProjector);
  return { key, classId: (await web.reception.projectedClass(key)) ?? refuse(401, REFUSED.noProjector) };
}

export const ROLES = {
  /** For the page's own files. No cookie is read. */
  public: async (): Promise<null> => null,
  anyone,
  seat,
  /** Of any class. The bot then checks that it is the class that they name. */
  host,
  projector,
};

export type Role = keyof typeof ROLES;

export interface Route {
  readonly method: 'GET' | 'POST';
  readonly path: string;
  readonly role: Role;
  answer(c: Exchange, web: Web): Promise<Response>;
}

/** A GET must change nothing, as link previews and mail scanners follow links. */
export function route<R extends Role>(
  method: Route['method'],
  path: string,
  role: R,
  handle: (c: Exchange, web: Web, asker: Awaited<ReturnType<(typeof ROLES)[R]>>) => Promise<Response> | Response,
): Route {
  const identify = ROLES[role] as (c: Exchange, web: Web) => Promise<Parameters<typeof handle>[2]>;
  return { method, path, role, answer: async (c, web) => handle(c, web, await identify(c, web)) };
}
