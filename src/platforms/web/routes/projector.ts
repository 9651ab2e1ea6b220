import { z } from 'zod';
import { REFUSED } from '../../../screens/guests/refusals.js';
import { type Route, refuse, route, writeCookie } from '../access.js';
import { jsonBody } from './body.js';
import { slides } from './pages.js';

export const PROJECTOR_ROUTES: readonly Route[] = [
  route('POST', '/projector', 'public', async (c, web) => {
    const { key } = await jsonBody(c, z.object({ key: z.string().max(200) }));
    if ((await web.reception.projectedClass(key)) === null) refuse(404, REFUSED.noProjector);
    writeCookie(c, web, 'projector', key);
    return c.json({});
  }),

  route('GET', '/projector/session', 'projector', (c) => c.json({})),

  route('GET', '/projector/socket', 'projector', (c, web, { classId }) => {
    (c.env.upgrade ?? refuse(400, REFUSED.unreadable))((socket) => web.projectors.add(classId, socket));
    return c.body(null);
  }),

  route('GET', '/projector/debrief', 'projector', async (c, web, { classId }) =>
    slides(c, (await web.reception.debriefPage(classId)) ?? refuse(404, REFUSED.noDebrief)),
  ),
];
