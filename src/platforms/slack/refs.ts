import { randomBytes } from 'node:crypto';
import type { MessageRef } from '../../chat/platform.js';
import { ChatError } from '../../chat/port.js';

export type Target =
  | { readonly kind: 'message'; readonly channel: string; readonly ts: string; readonly thread?: string | undefined }
  | { readonly kind: 'ephemeral'; readonly channel: string; readonly ts: string }
  /** Sent through a response_url, which gives no `ts`. The tag is in its block ids, and so comes back with a click. */
  | { readonly kind: 'tagged'; readonly tag: string };

export function refOf(target: Target): MessageRef {
  if (target.kind === 'tagged') return `tagged/${target.tag}`;
  // A message gains a thread_ts of its own with its first reply, which must not change its ref.
  const thread = target.kind === 'message' && target.thread && target.thread !== target.ts ? [target.thread] : [];
  return [target.kind, target.channel, target.ts, ...thread].join('/');
}

export function targetOf(ref: MessageRef): Target {
  const [kind, first, ts, thread] = ref.split('/');
  if (kind === 'tagged' && first) return { kind, tag: first };
  if (kind === 'ephemeral' && first && ts) return { kind, channel: first, ts };
  if (kind === 'message' && first && ts) return { kind, channel: first, ts, thread };
  throw new ChatError('gone', 'That is not a Slack message.');
}

export function newTag(): string {
  return randomBytes(9).toString('hex');
}

/** Slack wants a new block id in each version of a message, or a select keeps what it showed before. */
export function newBlockId(tag: string | undefined): string {
  const unique = randomBytes(4).toString('hex');
  return tag === undefined ? unique : `tag:${tag}:${unique}`;
}

export function tagIn(blockId: string): string | undefined {
  return /^tag:([0-9a-f]+):/.exec(blockId)?.[1];
}

export function isDirectChannel(channel: string): boolean {
  return channel.startsWith('D');
}
