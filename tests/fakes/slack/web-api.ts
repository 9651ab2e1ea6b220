import type { z } from 'zod';
import { WINDOW_MS } from '../chat-window.js';
import { blocksSchema, unheardWord, viewSchema } from './block-kit.js';
import type { MethodName, Quotas } from './quotas.js';
import { type Channel, type Content, type Grant, Refusal, type Workspace } from './workspace.js';

export const BOT = { user: 'U0BOT', id: 'B0BOT', app: 'A0APP' } as const;
const RESPONSE_LIFE_MS = 30 * 60_000;
const RESPONSE_USES = 5;

export const SCOPE_OF: Partial<Record<MethodName, string>> = {
  'chat.delete': 'chat:write',
  'chat.postEphemeral': 'chat:write',
  'chat.postMessage': 'chat:write',
  'chat.update': 'chat:write',
  'conversations.open': 'im:write',
  'files.completeUploadExternal': 'files:write',
  'files.getUploadURLExternal': 'files:write',
  'users.info': 'users:read',
};

type Args = Record<string, string | undefined>;

interface Context {
  readonly workspace: Workspace;
  readonly quotas: Quotas;
  readonly space: string;
  readonly scopes: ReadonlySet<string>;
  origin(): string;
  socketUrl(): string;
}

function checked<T>(schema: z.ZodType<T>, value: unknown, code: string) {
  const parsed = schema.safeParse(typeof value === 'string' ? JSON.parse(value) : value);
  if (parsed.success) return parsed.data;
  throw new Refusal(code, parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '));
}

function contentOf({ text = '', blocks = [] }: { text?: string; blocks?: unknown }): Content {
  const content = { text, blocks: checked(blocksSchema, blocks, 'invalid_blocks') };
  if (!text && content.blocks.length === 0) throw new Refusal('no_text', 'an empty message');
  if (Buffer.byteLength(text) > 4000) throw new Refusal('msg_too_long', 'text over 4,000 bytes');
  const unheard = unheardWord(text, content.blocks);
  if (unheard) throw new Refusal('invalid_blocks', `a screen reader would not hear "${unheard}"`);
  return content;
}

function threadIn(workspace: Workspace, channel: Channel, ts: string | undefined) {
  if (ts === undefined) return undefined;
  const parent = workspace.messages.get(ts);
  if (parent?.channel !== channel || parent.ephemeralTo) throw new Refusal('thread_not_found');
  if (parent.thread) throw new Refusal('invalid_arguments', 'thread_ts names a reply');
  if (parent.locked) throw new Refusal('restricted_action_thread_locked');
  return ts;
}

export function webApi(context: Context): Record<MethodName, (args: Args) => object> {
  const { workspace, quotas } = context;
  const userOf = (id = '') => {
    const user = workspace.users.get(id);
    if (!user) throw new Refusal('user_not_found');
    return user;
  };
  const channelOf = (id = '') => {
    const channel = workspace.channels.get(id);
    if (!channel || channel.people?.length === 2) throw new Refusal('channel_not_found');
    if (!channel.hasBot) throw new Refusal('not_in_channel');
    return channel;
  };
  const messageOf = (args: Args) => {
    const channel = channelOf(args.channel);
    const message = workspace.messages.get(args.ts ?? '');
    if (message?.channel !== channel || message.ephemeralTo) throw new Refusal('message_not_found');
    return message;
  };

  return {
    'apps.connections.open': () => ({ url: context.socketUrl() }),
    'auth.test': () => ({
      url: `${context.origin()}/`,
      team: 'Example Workspace',
      user: 'chiptable',
      team_id: context.space,
      user_id: BOT.user,
      bot_id: BOT.id,
    }),
    'chat.postMessage': (args) => {
      const person = workspace.users.get(args.channel ?? '');
      const channel = person ? workspace.dmOf(person) : channelOf(args.channel);
      const content = contentOf(args);
      const wait = quotas.spendIn(channel.id);
      if (wait > 0) throw new Refusal('ratelimited', 'over one post a second in a channel', wait);
      const { ts, thread } = workspace.post(channel, content, { thread: threadIn(workspace, channel, args.thread_ts) });
      return { channel: channel.id, ts, message: { type: 'message', bot_id: BOT.id, ts, thread_ts: thread } };
    },
    'chat.postEphemeral': (args) => {
      const channel = channelOf(args.channel);
      const where = { thread: threadIn(workspace, channel, args.thread_ts), ephemeralTo: userOf(args.user).id };
      return { message_ts: workspace.post(channel, contentOf(args), where).ts };
    },
    'chat.update': (args) => {
      workspace.update(messageOf(args), contentOf(args));
      return { channel: args.channel, ts: args.ts };
    },
    'chat.delete': (args) => {
      workspace.remove(messageOf(args));
      return { channel: args.channel, ts: args.ts };
    },
    'conversations.open': (args) => ({ channel: { id: workspace.dmOf(userOf(args.users)).id } }),
    'users.info': (args) => {
      const { id, name } = userOf(args.user);
      return { user: { id, name: handleOf(id), profile: { display_name: name, real_name: name } } };
    },
    'views.open': (args) => {
      const grant = workspace.grants.get(`trigger:${args.trigger_id}`);
      if (!grant) throw new Refusal('invalid_trigger_id', 'an unknown trigger_id');
      if (grant.uses++ > 0) throw new Refusal('exchanged_trigger_id', 'a trigger_id used twice');
      if (workspace.running() - grant.runningAt > WINDOW_MS) throw new Refusal('expired_trigger_id', 'a late modal');
      const view = checked(viewSchema, args.view, 'invalid_arguments');
      if (view.blocks.some(({ element }) => element.type === 'file_input') && !context.scopes.has('files:read')) {
        throw new Refusal('missing_scope', 'a file input needs files:read');
      }
      workspace.views.set(grant.user.id, { view, space: grant.user.space });
      return { view: { id: workspace.newId('V') } };
    },
    'files.getUploadURLExternal': ({ filename, length, alt_txt }) => {
      if (!filename || !(Number(length) > 0)) throw new Refusal('invalid_arguments', 'a file needs a name and length');
      const id = workspace.newId('F');
      workspace.files.set(id, { name: filename, length: Number(length), ...(alt_txt && { alt: alt_txt }) });
      return { upload_url: `${context.origin()}/upload/${id}`, file_id: id };
    },
    'files.completeUploadExternal': (args) => {
      if (!/^[CGDZ][A-Z0-9]{8,}$/.test(args.channel_id ?? '')) throw new Refusal('invalid_arguments', 'channel_id');
      const channel = channelOf(args.channel_id);
      const thread = threadIn(workspace, channel, args.thread_ts);
      const listed: { id: string }[] = JSON.parse(args.files ?? '[]');
      const files = listed.map(({ id }) => {
        const file = workspace.files.get(id);
        if (!file?.bytes) throw new Refusal('file_not_found', 'a file that was not uploaded, or was shared already');
        workspace.files.delete(id);
        return { name: file.name, bytes: file.bytes, ...(file.alt && { alt: file.alt }) };
      });
      const { initial_comment: text = '', blocks } = args;
      workspace.post(channel, text || blocks ? contentOf({ text, blocks }) : { text, blocks: [] }, { thread, files });
      return { files: listed.map(({ id }) => ({ id })) };
    },
  };
}

/** Payloads carry this, never the display name. */
export function handleOf(userId: string) {
  return `handle.${userId.toLowerCase()}`;
}

interface Response {
  text?: string;
  blocks?: unknown;
  response_type?: string;
  replace_original?: boolean;
  thread_ts?: string;
}

/** A post to a response_url. It needs no membership of the channel, and answers with no `ts`. */
export function respond(workspace: Workspace, grant: Grant | undefined, body: Response) {
  if (!grant || workspace.now() - grant.at > RESPONSE_LIFE_MS) throw new Refusal('expired_url');
  if (grant.uses++ >= RESPONSE_USES) throw new Refusal('used_url', 'a response_url used more than five times');
  const content = contentOf(body);
  // After a click, the default is to replace the message for everyone who can see it.
  if (grant.message && body.replace_original !== false) {
    if (!workspace.messages.has(grant.message.ts)) throw new Refusal('message_not_found');
    return workspace.update(grant.message, content);
  }
  const ephemeralTo = body.response_type === 'in_channel' ? undefined : grant.user.id;
  workspace.post(grant.channel, content, { thread: threadIn(workspace, grant.channel, body.thread_ts), ephemeralTo });
}
