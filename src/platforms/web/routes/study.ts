/** A study link is the page itself, with the key and Prolific's ids in its query. The page then posts them here. */
import { z } from 'zod';
import { type Route, route } from '../access.js';
import { jsonBody } from './body.js';
import { seatedAs, tryCode } from './entry.js';

const field = z.string().max(200).default('');
const arrivalSchema = z.object({ key: field, participant: field, study: field, session: field });

export const STUDY_ROUTES: readonly Route[] = [
  route('POST', '/study', 'anyone', async (c, web, visitor) => {
    const given = await jsonBody(c, arrivalSchema);
    return seatedAs(c, web, await tryCode(c, web, given.key, () => web.reception.enterStudy({ ...given, visitor })));
  }),
];
