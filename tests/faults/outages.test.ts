import { expect, it, onTestFinished, vi } from 'vitest';
import { COMMANDS } from '../../commands/index.js';
import { MINUTE, SECOND } from '../../src/base/time.js';
import { Bot } from '../../src/bot/bot.js';
import { ChatError } from '../../src/chat/port.js';
import { MemoryChat } from '../../src/rehearsal/memory-chat.js';
import { Rig } from '../bot/rig.js';

it('takes up one platform’s games while the other is down at the start, and connects that one later', async () => {
  const rig = await Rig.start();
  const user = rig.user('Solo');
  await user.type('/chips play bots=2');
  await user.type('/delegate game');
  await rig.bot.stop();
  const other = new MemoryChat('slack');
  const down = vi.spyOn(other, 'start').mockRejectedValue(new ChatError('retry', 'Slack could not be reached.'));
  onTestFinished(() => down.mockRestore());
  rig.bot = new Bot(rig.world, [rig.chat, other], COMMANDS);
  const started = rig.bot.start();
  await vi.waitUntil(() => rig.services.sweep.size > 0, { timeout: 60_000 });
  await rig.pass(2 * MINUTE);
  expect([(await rig.table()).end?.why, other.isOnline()]).toEqual(['finished', false]);
  down.mockRestore();
  await rig.pass(MINUTE);
  await started;
  expect(other.isOnline()).toBe(true);
});

it('posts in a channel again once its refusals have stopped', async () => {
  const rig = await Rig.start();
  const users = await rig.trio();
  rig.chat.refuse = (to) => (to.kind === 'place' ? 'forbidden' : null);
  await users[0].press('Pass');
  rig.chat.refuse = () => null;
  await rig.pass(70 * SECOND);
  await rig.playOut(users);
  expect(rig.publicText).toContain('gains and values');
});
