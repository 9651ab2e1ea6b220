import { ChannelType, ComponentType, InteractionType, MessageFlags } from 'discord.js';
import { z } from 'zod';
import type { Place } from '../../base/place.js';
import type { Upload } from '../../chat/form.js';
import type { Action, Input } from '../../chat/input.js';
import { ChatError } from '../../chat/port.js';
import { snowflake } from './api.js';
import { requestError } from './errors.js';
import { refOf } from './ref.js';

const THREAD_TYPES: readonly number[] = [
  ChannelType.AnnouncementThread,
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
];
const DOWNLOAD_TIMEOUT_MS = 30_000;

const user = z.object({ id: snowflake, username: z.string(), global_name: z.string().nullish() });

const option = z.object({
  name: z.string(),
  value: z.union([z.string(), z.number(), z.boolean()]).optional(),
  get options() {
    return z.array(option).optional();
  },
});

const attachment = z.object({ filename: z.string(), size: z.number(), url: z.url({ protocol: /^https?$/ }) });

const answer = z.object({
  type: z.number(),
  custom_id: z.string(),
  value: z.string().nullish(),
  values: z.array(z.string()).nullish(),
});

const common = z.object({
  id: snowflake,
  application_id: snowflake,
  token: z.string().min(1),
  guild_id: snowflake.optional(),
  channel: z.object({ id: snowflake, type: z.number(), parent_id: snowflake.nullish() }),
  /** In a server the user comes inside `member`, and in a DM alone. */
  member: z.object({ user, nick: z.string().nullish(), roles: z.array(snowflake) }).optional(),
  user: user.optional(),
  message: z.object({ id: snowflake, channel_id: snowflake, flags: z.number().default(0) }).optional(),
});

export const interactionSchema = z
  .discriminatedUnion('type', [
    common.extend({ type: z.literal(InteractionType.ApplicationCommand), data: option }),
    common.extend({
      type: z.literal(InteractionType.MessageComponent),
      data: z.object({ custom_id: z.string(), values: z.array(z.string()).optional() }),
    }),
    common.extend({
      type: z.literal(InteractionType.ModalSubmit),
      data: z.object({
        custom_id: z.string(),
        components: z.array(z.object({ component: answer.optional() })),
        resolved: z.object({ attachments: z.record(z.string(), attachment).optional() }).optional(),
      }),
    }),
  ])
  .transform((interaction, context) => {
    const person = interaction.member?.user ?? interaction.user;
    if (person) return { ...interaction, user: person };
    context.addIssue({ code: 'custom', path: ['user'], message: 'Nobody sent it.' });
    return z.NEVER;
  });

export type Interaction = z.infer<typeof interactionSchema>;

function uploadOf({ filename, size, url }: z.infer<typeof attachment>): Upload {
  const read = async (): Promise<Uint8Array> => {
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
      if (response.ok) return new Uint8Array(await response.arrayBuffer());
      throw new ChatError(
        response.status >= 500 ? 'retry' : 'gone',
        `Discord would not give the file (${response.status}).`,
      );
    } catch (error) {
      throw error instanceof ChatError ? error : requestError(error);
    }
  };
  return { name: filename, size, read };
}

/** Subcommands arrive as nested options that have no value. */
function commandOf(node: z.infer<typeof option>, above: readonly string[]): Action {
  const path = [...above, node.name];
  const below = node.options ?? [];
  const subcommand = below.find((child) => child.value === undefined);
  if (subcommand) return commandOf(subcommand, path);
  return { kind: 'command', path, options: Object.fromEntries(below.map(({ name, value }) => [name, String(value)])) };
}

function actionOf(interaction: Interaction): Action {
  if (interaction.type === InteractionType.ApplicationCommand) return commandOf(interaction.data, []);
  const id = interaction.data.custom_id;
  if (interaction.type === InteractionType.MessageComponent) {
    const value = interaction.data.values?.[0];
    return value === undefined ? { kind: 'click', id } : { kind: 'click', id, value };
  }
  const answers: Record<string, string> = {};
  const uploads: Record<string, Upload> = {};
  for (const { component } of interaction.data.components) {
    const value = component?.value ?? component?.values?.[0];
    if (!component || !value) continue;
    const file = interaction.data.resolved?.attachments?.[value];
    if (component.type !== ComponentType.FileUpload) answers[component.custom_id] = value;
    else if (file) uploads[component.custom_id] = uploadOf(file);
  }
  return { kind: 'submit', id, answers, uploads };
}

function placeOf({ id, type, parent_id }: Interaction['channel']): Place {
  return THREAD_TYPES.includes(type) && parent_id ? { channel: parent_id, thread: id } : { channel: id };
}

function sourceOf(message: Interaction['message'], direct: boolean): Input['source'] {
  if (message === undefined) return null;
  const ephemeral = (message.flags & MessageFlags.Ephemeral) !== 0;
  const visibility = ephemeral ? 'ephemeral' : 'lasting';
  return { ref: refOf({ channel: message.channel_id, message: message.id, visibility }), private: ephemeral || direct };
}

export function inputOf(interaction: Interaction): Omit<Input, 'reply'> {
  const { user, member, channel } = interaction;
  const direct = channel.type === ChannelType.DM;
  return {
    sender: {
      platform: 'discord',
      space: interaction.guild_id ?? null,
      userId: user.id,
      name: member?.nick ?? user.global_name ?? user.username,
      roles: member?.roles ?? [],
    },
    place: placeOf(channel),
    direct,
    source: sourceOf(interaction.message, direct),
    action: actionOf(interaction),
  };
}
