/** @module-tag slow */
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { type SeenMessage, untilSeen } from '../fakes/chat-fake.js';
import type { Person } from '../fakes/crowd-person.js';
import { buttonFor } from '../fakes/crowd-reading.js';
import { PLATFORMS, startBot } from './bot-rig.js';

const LIST = `Student,ID,SIS User ID,SIS Login ID,Section
    Points Possible,,,,
"Player 2",102,s2,two@example.org,A
"Player 3",103,s3,three@example.org,A
"Okafor, Ngozi",104,s4,ngozi@example.org,A
"Person, Absent",105,s5,absent@example.org,A`;

test.each(PLATFORMS)(
  'on %s, a course of a lesson, a homework and a second lesson, with a restart between them, has the right gradebook',
  async (platform) => {
    const bot = await startBot(platform, { speed: 60, hands: ['select', 'typed'], uses: () => 0 });
    const { crowd, fake } = bot;
    const host = crowd.add();
    // The last of them is on the list under another name, and is matched by hand in the first week only.
    const [always, noHomework, ngozi] = crowd.addMany(3);
    /** Does something, and waits for a message that was not there before. */
    const next = async (act: () => Promise<unknown>, test: (message: SeenMessage) => boolean) => {
      const old = new Set(
        fake
          .visibleTo(host.user)
          .filter(test)
          .map(({ id }) => id),
      );
      await act();
      return untilSeen(fake, host.user, (message) => !old.has(message.id) && test(message));
    };
    const saying = (words: string) => (message: SeenMessage) => message.text.includes(words);
    const courseCard = () => next(() => host.type('/chips course'), saying('Course: Econ 101'));
    const lesson = async (title: string, students: Person[]) => {
      const lobby = await crowd.open(host, `/chips class open title="${title}" games=1 course="Econ 101"`);
      const attending = students.map((person) => person.attend(lobby));
      const isReady = (message: SeenMessage) => saying(title)(message) && saying('You are ready')(message);
      await Promise.all(students.map(({ user }) => untilSeen(fake, user, isReady)));
      await host.type('/chips class start');
      await Promise.all(attending);
      await untilSeen(fake, host.user, ({ id, text }) => id === lobby.id && text.includes('has finished'));
    };

    await lesson('Week 1', [always, noHomework, ngozi]);
    const course = await courseCard();
    const file = { name: 'canvas.csv', bytes: Buffer.from(LIST) };
    const preview = await next(
      () => host.fill(course, buttonFor(course, 'roster'), { file }),
      saying('Check the class list'),
    );
    await next(() => host.press(preview, preview.buttons[0].id), saying('2 of the 4 on the list'));
    const listed = await courseCard();
    const match = { user: ngozi.user.id, entry: 'Ngozi Okafor' };
    await next(() => host.fill(listed, buttonFor(listed, 'match'), match), saying('Matched.'));
    await bot.restart();

    const homework = await crowd.open(host, '/chips class homework title="Week 2" games=1 course="econ 101"');
    await Promise.all([always, ngozi].map((person) => person.attend(homework)));
    await bot.restart();

    await lesson('Week 3', [always, noHomework]);
    await bot.restart();

    const last = await courseCard();
    const sent = await next(
      () => host.press(last, buttonFor(last, 'gradebook')),
      ({ files }) => files.length > 0,
    );
    expect(sent.privateTo).toBe(host.user.id);
    expect(sent.files).toHaveLength(1);
    const [headings, ...rows] = parse(Buffer.from(sent.files[0].bytes));
    expect(headings.slice(5).map((heading) => heading.slice(0, 6))).toEqual(['Week 1', 'Week 2', 'Week 3']);
    expect(rows.map((row) => [row[1], ...row.slice(5)])).toEqual([
      ['', '10', '10', '10'],
      ['102', '10', '10', '10'],
      ['103', '10', '', '10'],
      ['104', '10', '10', ''],
      ['105', '', '', ''],
    ]);
    const weeks = await next(() => host.press(last, buttonFor(last, 'weeks')), saying('Week by week'));
    expect(weeks.text).toMatch(/Week 1\n3 students · score[\s\S]*2 students against bots[\s\S]*Week 3\n2 students/);
    await bot.expectClean();
  },
  600_000,
);
