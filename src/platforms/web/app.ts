/** What every request goes through, before its route and after. */
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { UserError } from '../../chat/user-error.js';
import { REFUSED } from '../../screens/guests/refusals.js';
import { refuse } from './access.js';
import type { Bindings, Exchange, Web } from './context.js';
import { ROUTES } from './routes/index.js';

function headersFor(origins: readonly string[], host: string): Record<string, string> {
  // Safari before 15.4 does not count a WebSocket as 'self'.
  const sockets = origins
    .filter((origin) => origin.endsWith(`//${host}`))
    .map((origin) => origin.replace('http', 'ws'));
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    ["connect-src 'self'", ...new Set(sockets)].join(' '),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return {
    'Content-Security-Policy': policy.join('; '),
    'Cache-Control': 'no-store',
    'Cross-Origin-Resource-Policy': 'same-origin',
    // With `no-referrer`, some browsers send `Origin: null` to the page's own server.
    'Referrer-Policy': 'same-origin',
    'X-Content-Type-Options': 'nosniff',
    'X-Robots-Tag': 'noindex',
  };
}

/** Host stops another site's name from being pointed at us. Origin stops another site's page from acting as its reader. */
function checkOrigin(c: Exchange, { origins }: Web): void {
  const ours = origins.filter((origin) => new URL(origin).host === c.req.header('host'));
  if (ours.length === 0) refuse(403, REFUSED.wrongAddress);
  const reads = (c.req.method === 'GET' || c.req.method === 'HEAD') && c.env.upgrade === undefined;
  if (!reads && !ours.includes(c.req.header('origin') ?? '')) refuse(403, REFUSED.wrongOrigin);
}

export function appFor(web: Web): Hono<{ Bindings: Bindings }> {
  const app = new Hono<{ Bindings: Bindings }>();
  app.use(async (c, next) => {
    await next();
    for (const [name, value] of Object.entries(headersFor(web.origins, c.req.header('host') ?? '')))
      if (!c.res.headers.has(name)) c.res.headers.set(name, value);
  });
  app.use((c, next) => {
    checkOrigin(c, web);
    return next();
  });
  for (const { method, path, answer } of ROUTES) app.on(method, path, (c) => answer(c, web));
  app.notFound((c) => c.text(REFUSED.noPage, 404));
  app.onError((error, c) => {
    if (error instanceof HTTPException) return c.text(error.message, error.status);
    if (error instanceof UserError) return c.text(error.message, 422);
    web.options.log.error({ error: error.stack }, 'A browser’s request failed');
    return c.text(REFUSED.failed, 500);
  });
  return app;
}
