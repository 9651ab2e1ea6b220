import { z } from 'zod';

const id = z.string().regex(/^[\w.-]{1,64}$/);
const user = z.object({ id, username: z.string().optional(), name: z.string().optional() });
/** Null in an app that is installed across an organisation. */
const team = z.object({ id }).nullish();
const chosen = z.object({ value: z.string() }).nullish();

const command = z
  .object({
    command: z.string().startsWith('/'),
    text: z.string().default(''),
    team_id: id.optional(),
    user_id: id,
    user_name: z.string().optional(),
    channel_id: id,
    response_url: z.url(),
  })
  .transform((payload) => ({ type: 'command' as const, ...payload }));

const action = z.object({ action_id: z.string(), block_id: z.string(), selected_option: chosen });

const click = z.object({
  type: z.literal('block_actions'),
  team,
  user,
  trigger_id: z.string(),
  response_url: z.url(),
  container: z.object({
    channel_id: id,
    message_ts: id,
    thread_ts: id.optional(),
    is_ephemeral: z.boolean().default(false),
  }),
  /** Absent for an ephemeral message. */
  message: z.object({ thread_ts: id.optional() }).optional(),
  actions: z.tuple([action], action),
});

const file = z.object({ name: z.string(), size: z.number().nonnegative(), url_private: z.url() });

const answer = z.object({
  value: z.string().nullish(),
  selected_option: chosen,
  selected_user: id.nullish(),
  files: z.array(file).nullish(),
});

const submission = z.object({
  type: z.literal('view_submission'),
  team,
  user,
  view: z.object({
    app_installed_team_id: id.optional(),
    callback_id: z.string(),
    private_metadata: z.string(),
    /** By block id, then action id. */
    state: z.object({ values: z.record(z.string(), z.record(z.string(), answer)) }),
  }),
});

export const payloadSchema = z.union([click, command, submission]);

export type Payload = z.infer<typeof payloadSchema>;
export type Command = z.infer<typeof command>;
export type Click = z.infer<typeof click>;
export type Submission = z.infer<typeof submission>;
export type SharedFile = z.infer<typeof file>;

export const postedSchema = z.object({
  channel: id,
  ts: id,
  message: z.object({ thread_ts: id.optional() }).optional(),
});

export const identitySchema = z.object({
  team_id: id,
  team: z.string().optional(),
  user_id: id,
  user: z.string().optional(),
  bot_id: id,
  is_enterprise_install: z.boolean().optional(),
});
export type Identity = z.infer<typeof identitySchema>;

export const profileSchema = z.object({
  user: z.object({ profile: z.object({ display_name: z.string().nullish(), real_name: z.string().nullish() }) }),
});

export const openedSchema = z.object({ channel: z.object({ id }) });
export const uploadSlotSchema = z.object({ upload_url: z.url(), file_id: id });
