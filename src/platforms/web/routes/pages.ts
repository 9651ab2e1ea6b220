/** The page's own files, which scripts/build.ts writes, and the slides. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';
import { REFUSED } from '../../../screens/guests/refusals.js';
import { type Route, refuse, route } from '../access.js';
import type { Exchange } from '../context.js';

function asset(path: string, file: string, type: string): Route {
  let loaded: { plain: Uint8Array<ArrayBuffer>; zipped: Uint8Array<ArrayBuffer>; tag: string } | undefined;
  const load = (): NonNullable<typeof loaded> => {
    const plain = new Uint8Array(readFileSync(createRequire(import.meta.url).resolve(`#page/${file}`)));
    return {
      plain,
      zipped: new Uint8Array(gzipSync(plain)),
      tag: `W/"${createHash('sha256').update(plain).digest('hex')}"`,
    };
  };
  return route('GET', path, 'public', (c) => {
    loaded ??= load();
    const headers = {
      'Content-Type': `${type}; charset=utf-8`,
      'Cache-Control': 'no-cache',
      ETag: loaded.tag,
      Vary: 'Accept-Encoding',
    };
    if (c.req.header('if-none-match') === loaded.tag) return c.body(null, 304, headers);
    if (!c.req.header('accept-encoding')?.includes('gzip')) return c.body(loaded.plain, 200, headers);
    return c.body(loaded.zipped, 200, { ...headers, 'Content-Encoding': 'gzip' });
  });
}

/** Slides carry their own policy for their script and style. The sandbox keeps them away from the reader's seat. */
export function slides(c: Exchange, html: string | Uint8Array<ArrayBuffer>): Response {
  const policy = "sandbox allow-scripts; frame-ancestors 'none'; connect-src 'none'";
  return c.body(html, 200, { 'Content-Type': 'text/html; charset=utf-8', 'Content-Security-Policy': policy });
}

export const PAGE_ROUTES: readonly Route[] = [
  asset('/', 'index.html', 'text/html'),
  asset('/projector', 'index.html', 'text/html'),
  asset('/main.js', 'main.js', 'text/javascript'),
  asset('/main.css', 'main.css', 'text/css'),
  asset('/icon.svg', 'icon.svg', 'image/svg+xml'),
  route('POST', '/rehearsal', 'public', async (c, web) => {
    web.rehearsal ??= (web.options.rehearse ?? refuse(404, REFUSED.noPage))();
    await web.rehearsal.catch((error: unknown) => {
      web.rehearsal = null;
      throw error;
    });
    return c.json({});
  }),
  route('GET', '/rehearsal', 'public', async (c, web) =>
    web.rehearsal ? slides(c, await web.rehearsal) : c.redirect('/'),
  ),
];
