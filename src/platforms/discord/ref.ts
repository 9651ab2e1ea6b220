import { z } from 'zod';
import type { MessageRef } from '../../chat/platform.js';
import { ChatError } from '../../chat/port.js';
import { type ApiResponse, read, snowflake } from './api.js';
import type { Visibility } from './message.js';

export interface Address {
  /** A thread's own id, for a message in one. */
  readonly channel: string;
  readonly message: string;
  readonly visibility: Visibility;
}

const sentSchema = z.object({ id: snowflake, channel_id: snowflake });

export function refOf({ channel, message, visibility }: Address): MessageRef {
  return `${channel}/${message}${visibility === 'ephemeral' ? '/ephemeral' : ''}`;
}

export function refOfResponse(response: ApiResponse, visibility: Visibility): MessageRef {
  const { id, channel_id } = read(sentSchema, response);
  return refOf({ channel: channel_id, message: id, visibility });
}

export function addressOf(ref: MessageRef): Address {
  const [, channel, message, ephemeral] = /^(\d+)\/(\d+)(\/ephemeral)?$/.exec(ref) ?? [];
  if (channel === undefined || message === undefined) throw new ChatError('gone', 'That is not a Discord message.');
  return { channel, message, visibility: ephemeral ? 'ephemeral' : 'lasting' };
}
