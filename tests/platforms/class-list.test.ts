import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { threadWorkers } from '../../src/workers/pool.js';
import { type SeenMessage, untilSeen } from '../fakes/chat-fake.js';
import { buttonFor } from '../fakes/crowd-reading.js';
import { PLATFORMS, startBot } from './bot-rig.js';

/** As Czech Excel saves it, with a title, a blank row, a repeat, stray spaces and a row of averages. */
const UNTIDY = iconv.encode(
  [
    'Vyjednávání, podzim;;;',
    'Osobní číslo;Příjmení;Jméno;Test',
    '0731001;Dvořák;Jiří;8',
    '0731002; Řeháková ;Lucie;9',
    ';;;',
    '0731003;Černý;Tomáš;7',
    '0731004;Růžičková;Eliška;6',
    '0731001;Dvořák;Jiří;8',
    ';Průměr;;7,6',
  ].join('\r\n'),
  'windows-1250',
);

test.each(PLATFORMS)(
  'on %s, the grades are right after an untidy class list, a rename, a restart and a /chips forget',
  { tags: 'slow', timeout: 600_000 },
  async (platform) => {
    const bot = await startBot(platform, { speed: 60, workers: threadWorkers(2) });
    const { crowd, fake } = bot;
    const host = crowd.add();
    const sees = (person: typeof host, words: string) =>
      untilSeen(fake, person.user, ({ text }) => text.includes(words));
    const press = (person: typeof host, card: SeenMessage, label: string) =>
      person.press(card, card.buttons.find((button) => button.label === label).id);
    const lobby = await crowd.open(host, '/chips class open games=1');
    const desk = await sees(host, 'Host’s desk');
    await host.fill(desk, buttonFor(desk, 'roster'), { file: { name: 'seznam.csv', bytes: UNTIDY } });
    const preview = await sees(host, 'Check the class list');
    expect(preview.text).toMatch(/4 people.*Jiří Dvořák · 0731001.*Windows-1250.*line 9.*repeat: line 8/s);
    await press(host, preview, 'Save list');
    await sees(host, '0 of the 4 on the list');

    const students = crowd.addMany(3);
    const [jiri, lucie, tomas] = students;
    fake.rename(jiri.user, 'Jiri Dvorak');
    fake.rename(lucie.user, 'Řeháková Lucie');
    fake.rename(tomas.user, 'Tomáš Černý (he/him)');
    const attending = students.map((person) => person.attend(lobby));
    await crowd.untilReady(students);
    await host.type('/chips class start');
    await crowd.untilConfirmed(3);
    fake.rename(jiri.user, 'Eliška Růžičková');
    fake.rename(lucie.user, 'Lucka');
    await bot.restart();
    await Promise.all(attending);
    await bot.expectClean();

    await lucie.type('/chips forget');
    await press(lucie, await sees(lucie, 'Erase your name'), 'Yes, forget me');
    await sees(lucie, 'I have erased');
    await host.type('/chips class status');
    const ended = await untilSeen(fake, host.user, ({ buttons }) => buttons.some(({ label }) => label === 'Grades'));
    await press(host, ended, 'Grades');
    const { files } = await untilSeen(fake, host.user, (message) =>
      message.files.some(({ name }) => name.endsWith('.csv')),
    );
    expect(Buffer.from(files[0].bytes).toString().trim().split('\n').slice(1)).toEqual([
      '0731001,Dvořák,Jiří,10',
      '0731003,Černý,Tomáš,10',
      '0731004,Růžičková,Eliška,',
    ]);
    const [{ id }] = await bot.store.streams.list({ kind: 'class' });
    expect(JSON.stringify(await bot.store.notes.list(id))).not.toMatch(/Lucie|0731002/);
    expect(await bot.store.people.find(platform, jiri.user.id)).toMatchObject([{ name: 'Eliška Růžičková' }]);
    expect(fake.violations).toEqual([]);
  },
);
