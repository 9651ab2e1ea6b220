/** Plays a game and a class in memory, and draws their main cards as each platform would get them. Usage: cards.ts DIR */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from '../../src/base/random.js';
import { MINUTE, SECOND } from '../../src/base/time.js';
import type { Card } from '../../src/chat/card.js';
import { answerAll } from '../../tests/bot/class/class-rig.js';
import { Rig, type User } from '../../tests/bot/rig.js';
import { renderDiscord } from './discord.js';
import { renderSlack } from './slack.js';

const folder = process.argv[2] ?? 'cards';
const sheets = new Map<string, Card[]>();

function keep(sheet: string, ...cards: (Card | undefined)[]): void {
  sheets.set(sheet, [...(sheets.get(sheet) ?? []), ...cards.filter((card) => card !== undefined)]);
}

function cardWith(user: User, label: string | RegExp): Card {
  return user.need(label).message.card;
}

async function casualGame(): Promise<void> {
  const rig = new Rig({ effort: 1, charts: true, random: seeded(11) });
  await rig.boot();
  const users = ['Player 1', 'Player 2', 'Player 3'].map((name) => rig.user(name));
  await users[0]?.type('/chips play veto=15');
  keep('start', rig.publicMessages[0]?.card);
  for (const user of users.slice(1)) await user.press('Join');
  const pendings = await Promise.all(users.map((user) => user.pending()));
  const first = users[pendings.findIndex(Boolean)];
  const [second, third] = users.filter((user) => user !== first);
  if (!first || !second || !third) throw new Error('The game did not start.');
  keep('start', cardWith(first, 'Leave'), first.inbox.find(({ card }) => card.title === 'Your private values')?.card);
  keep('offer', cardWith(first, 'Type an offer'));
  await first.press('Ask Advisor');
  keep('advice', cardWith(first, 'Type an offer'));
  await first.fill('Type an offer', { trade: '3 green for 2 red' });
  await first.press('Ask Coach');
  keep('offer', cardWith(first, 'Type an offer'));
  await first.press(/^Send \w+’s offer/);
  await second.press('Ask Advisor');
  keep('answer', cardWith(second, 'Accept'));
  await third.press('Delegate game');
  keep('answer', cardWith(third, 'Stop'));
  for (const user of [first, second]) await user.type('/delegate game');
  await rig.pass(15 * MINUTE);
  keep(
    'answer',
    third.inbox.findLast(({ card }) => card.summary && JSON.stringify(card).includes('Delegate offered'))?.card,
  );
  keep(
    'thread',
    ...rig.publicMessages.slice(1, 4).map(({ card }) => card),
    ...rig.publicMessages.slice(-2).map(({ card }) => card),
  );
  await rig.bot.stop();
}

async function story(): Promise<void> {
  const rig = new Rig({ effort: 1, random: seeded(4) });
  await rig.boot();
  const user = rig.user('Player 1');
  await user.type('/chips play bots=2 scenario=lab');
  keep('story', user.inbox.find(({ card }) => card.title === 'Your private values')?.card);
  for (const kind of ['answer', 'offer'] as const) {
    await user.awaitTurn(kind);
    await user.type('/chips hint');
    await user.press('Ask Advisor');
    keep('story', cardWith(user, 'Why?'));
    await user.press('Why?');
    keep('why', user.inbox.at(-1)?.card);
  }
  await rig.bot.stop();
}

async function lesson(): Promise<void> {
  const rig = new Rig();
  await rig.boot();
  const host = rig.user('Host');
  await host.type('/chips class open');
  const students = Array.from({ length: 8 }, (_, index) => rig.user(`Student ${index + 1}`));
  const [first] = students;
  if (first === undefined) return;
  for (const student of students) await student.press('Join');
  keep('welcome', cardWith(first, 'Join'), cardWith(first, 'Got it'));
  await first.press('Got it');
  await first.press('$0.30');
  keep('welcome', cardWith(first, 'I cannot know'));
  for (const student of students) await answerAll(student);
  await host.press('Start');
  await rig.pass(35 * SECOND);
  keep('desk', cardWith(host, 'Pause'));
  for (const student of students) await student.idleMove();
  for (let second = 0; second < 60; second += 1) {
    await first.idleMove();
    await rig.pass(2 * SECOND);
  }
  await host.type('/chips class finish');
  keep('desk', cardWith(first, '5'));
  await answerAll(first, { poll: false });
  keep('desk', cardWith(first, 'No AI'));
  await rig.bot.stop();
}

await casualGame();
await story();
await lesson();
mkdirSync(folder, { recursive: true });
for (const [name, cards] of sheets) {
  await renderDiscord(cards, join(folder, `discord-${name}.png`), 390, { now: Date.UTC(2026, 0, 5, 9) });
  await renderSlack(cards, join(folder, `slack-${name}.png`), 390);
}
