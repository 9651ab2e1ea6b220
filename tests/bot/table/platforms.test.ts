import { expect, it, onTestFinished } from 'vitest';
import { COMMANDS } from '../../../commands/index.js';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { Bot } from '../../../src/bot/bot.js';
import { MEMORY_CHANNEL } from '../../../src/rehearsal/memory-chat.js';
import { CASUAL } from '../../../src/table/events.js';
import { tableOptions } from '../../../src/table/options.js';
import { FaultyChat, Rig, textOf, User } from '../rig.js';

/** Two people on Discord and one on Slack, who proposes first, at a table that was opened on Discord. */
async function mixedTable() {
  const rig = new Rig();
  const slack = new FaultyChat('slack');
  rig.bot = new Bot(rig.world, [rig.chat, slack], COMMANDS);
  await rig.bot.start();
  onTestFinished(() => rig.bot.stop());
  const sender = { platform: 'slack', space: 'team', userId: 'visitor', name: 'Visitor', roles: [] };
  const visitor = new User(Object.create(rig, { chat: { value: slack } }), sender);
  const users = [visitor, rig.user('Alpha'), rig.user('Beta')];
  const people = [];
  for (const { sender } of users) people.push((await rig.services.people.meet(sender, sender.name)).id);
  const venue = { platform: 'discord', space: 'guild', place: MEMORY_CHANNEL };
  const opening = { id: 'tmixed', venue, options: tableOptions(), people, bots: 0, as: CASUAL };
  await rig.services.tables.act('tmixed', { kind: 'open', ...opening, given: { seats: people } });
  await rig.bot.idle();
  return { rig, slack, users };
}

it('a table of people from two platforms sends and edits each one’s cards where they are', async () => {
  const { rig, slack, users } = await mixedTable();
  await users[0].type('/chips offer 1 green for 3 red');
  if (users[0].find('Send anyway')) await users[0].press('Send anyway');
  for (const user of users.slice(1)) await user.press('Decline');
  await users[1].press('Pass');
  await users[2].press('Pass');
  await users[0].press('Pass');
  expect((await rig.table()).game.turns).toHaveLength(4);
  expect(users[0].find('Pass')).toBeNull();
  expect(new Set([...slack.messages.values()].map(({ reader }) => reader))).toEqual(new Set(['visitor']));
  expect([...rig.chat.messages.values()].filter(({ reader }) => reader === 'visitor')).toEqual([]);
  expect(rig.publicMessages.flatMap(({ card }) => card.pings ?? [])).toEqual(['alpha', 'beta']);
  expect(rig.publicMessages.map(({ card }) => textOf(card)).join()).toContain('Visitor');
  expect(rig.errors).toEqual([]);
});

it('its clocks stop while either platform is out of reach', async () => {
  const { rig, slack } = await mixedTable();
  slack.online = false;
  await rig.pass(10 * MINUTE);
  slack.online = true;
  await rig.pass(80 * SECOND);
  expect((await rig.table()).game.turns).toEqual([]);
  await rig.pass(20 * SECOND);
  expect((await rig.table()).game.turns).toHaveLength(1);
});
