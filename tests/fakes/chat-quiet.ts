import { MINUTE } from '../../src/base/time.js';
import { ChatError } from '../../src/chat/port.js';
import type { Rig } from '../bot/rig.js';

/**
 * Gives a rig's chat in memory Discord's private replies: they notify nobody, and can be sent or edited only for 15
 * minutes after their reader acts, and not after a restart.
 */
export function makeRepliesQuiet(rig: Rig, lastMs = 15 * MINUTE) {
  const { chat, clock } = rig;
  const actedAt = new Map<string, number>();
  const dms = new Set<string>();
  const [act, send, edit, stop] = [chat.act, chat.send, chat.edit, chat.stop].map((method) => method.bind(chat));
  const requireToken = (userId: string) => {
    if (!(clock.now() < actedAt.get(userId) + lastMs)) throw new ChatError('gone', 'The token has expired.');
  };
  Object.assign(chat, {
    quietReplies: { lastMs },
    act(sender, ...rest) {
      actedAt.set(sender.userId, clock.now());
      return act(sender, ...rest);
    },
    async send(to, outgoing) {
      if (to.kind === 'reply') requireToken(to.userId);
      const sent = await send(to, outgoing);
      if (to.kind === 'dm') dms.add(sent.ref);
      return { ...sent, quiet: to.kind === 'reply' };
    },
    async edit(ref, outgoing) {
      const reader = chat.messages.get(ref)?.reader;
      if (reader && !dms.has(ref)) requireToken(reader);
      return edit(ref, outgoing);
    },
    stop() {
      actedAt.clear();
      return stop();
    },
  });
  return { dms: () => [...dms].map((ref) => chat.messages.get(ref)) };
}
