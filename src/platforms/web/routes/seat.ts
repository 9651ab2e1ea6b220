import type { Upload } from '../../../chat/form.js';
import { REFUSED } from '../../../screens/guests/refusals.js';
import { type Route, readCookie, refuse, route } from '../access.js';
import { LIMITS } from '../limits.js';
import { parseMessage } from '../parse-message.js';
import { isReader } from '../readers.js';
import { parseRef } from '../ref.js';
import { serveSeat } from '../seat-socket.js';
import { limitBody } from './body.js';
import { slides } from './pages.js';

function uploadOf(file: File): Upload {
  return { name: file.name, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
}

export const SEAT_ROUTES: readonly Route[] = [
  route('GET', '/socket', 'seat', (c, web, holder) => {
    const token = readCookie(c, web, 'seat') ?? '';
    (c.env.upgrade ?? refuse(400, REFUSED.unreadable))((socket) => serveSeat(web, socket, holder, token));
    return c.body(null);
  }),

  route('GET', '/files/:ref/:index', 'seat', (c, web, holder) => {
    const ref = parseRef(c.req.param('ref') ?? '');
    const file = ref !== null && isReader(holder, ref) ? web.readers.file(ref, c.req.param('index') ?? '') : undefined;
    if (file === undefined) refuse(404, REFUSED.noFile);
    const bytes = new Uint8Array(file.bytes);
    if (file.name.endsWith('.html')) return slides(c, bytes);
    if (file.name.endsWith('.png')) return c.body(bytes, 200, { 'Content-Type': 'image/png' });
    const disposition = `attachment; filename*=UTF-8''${encodeURIComponent(file.name)}`;
    return c.body(bytes, 200, { 'Content-Type': 'application/octet-stream', 'Content-Disposition': disposition });
  }),

  // A form with a file. Its `message` part is what the socket would have carried.
  route('POST', '/upload', 'host', async (c, web, holder) => {
    await limitBody(c, LIMITS.uploadBytes, REFUSED.uploadTooLarge);
    const parts = await c.req.formData().catch(() => refuse(400, REFUSED.unreadable));
    const message = parseMessage(String(parts.get('message')));
    if (message?.type !== 'submit') refuse(400, REFUSED.unreadable);
    const files = [...parts].flatMap(([name, part]) =>
      typeof part === 'string' ? [] : [[name, uploadOf(part)] as const],
    );
    await web.inbox.receiveOnce(holder, message, { uploads: Object.fromEntries(files) });
    return c.json({});
  }),
];
