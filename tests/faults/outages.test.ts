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

it.each([10, 35, 70])('redraws a card within 5 s after %i s of errors, since its clock is running', async (seconds) => {
  const rig = await Rig.start();
  const [a] = await rig.trio();
  await a.select(0, 'green-red');
  await a.select(1, '1');
  const down = vi.spyOn(rig.chat, 'edit').mockRejectedValue(new ChatError('retry', 'Slack answered HTTP 500.'));
  await a.select(2, '5');
  await rig.pass(seconds * SECOND);
  expect(a.text).not.toContain('Your draft');
  down.mockRestore();
  await rig.pass(5 * SECOND);
  await a.press('Send 1 green for 5 red');
  expect((await rig.table()).game.decisions[0].made.actor).toBe('player');
});

it('waits as long as the platform asks, even for a card whose clock is running', async () => {
  const rig = await Rig.start();
  const [a] = await rig.trio();
  const limited = vi.spyOn(rig.chat, 'edit').mockRejectedValue(new ChatError('retry', 'Wait.', 20 * SECOND));
  await a.select(0, 'green-red');
  await rig.pass(19 * SECOND);
  expect(limited).toHaveBeenCalledTimes(1);
  await rig.pass(2 * SECOND);
  expect(limited).toHaveBeenCalledTimes(2);
});
