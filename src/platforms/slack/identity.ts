import type { WebClient } from '@slack/web-api';
import { ChatError } from '../../chat/port.js';
import { type Identity, identitySchema } from './payloads.js';

/** Asks Slack whose bot token this is. */
export async function signIn(web: WebClient): Promise<Identity & { readonly scopes: readonly string[] | undefined }> {
  const answer = await web.auth.test();
  const { data, error } = identitySchema.safeParse(answer);
  if (data !== undefined) return { ...data, scopes: answer.response_metadata?.scopes };
  const fields = error.issues.map(({ path }) => path.join('.')).join(' or ');
  throw new ChatError('unknown', `Slack accepted the token, but its answer to auth.test had no usable ${fields}.`);
}
