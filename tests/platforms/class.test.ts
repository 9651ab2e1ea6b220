/** @module-tag slow */
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { SECOND } from '../../src/base/time.js';
import { threadWorkers } from '../../src/workers/pool.js';
import { type SeenMessage, untilSeen } from '../fakes/chat-fake.js';
import { buttonFor } from '../fakes/crowd-reading.js';
import { sized } from '../size.js';
import { PLATFORMS, startBot } from './bot-rig.js';

const SIZE = sized(8, 47);
const [DROPOUTS, LATE] = sized([1, 1], [2, 4]);
const STAYING = SIZE - DROPOUTS;

test.each(PLATFORMS)(
  `on %s, a class of ${SIZE} finishes through late arrivals, dropouts, a pause and a restart, and its host gets the results`,
  async (platform) => {
    const bot = await startBot(platform, { speed: 60, hands: ['select', 'form', 'typed'], workers: threadWorkers(2) });
    const { crowd, fake } = bot;
    const host = crowd.add();
    const hostSees = (test: (message: SeenMessage) => boolean) => untilSeen(fake, host.user, test);
    const lobby = await crowd.open(host, '/chips class open');
    const [prompt, dropouts, late] = [
      crowd.addMany(STAYING - LATE),
      crowd.addMany(DROPOUTS, { staysFor: 4 }),
      crowd.addMany(LATE),
    ];
    const attending = [...prompt, ...dropouts].map((person) => person.attend(lobby));
    await crowd.untilReady([...prompt, ...dropouts]);
    await host.type('/chips class start');
    await crowd.untilConfirmed(sized(3, 10));
    attending.push(...late.map((person) => person.attend(lobby)));

    await crowd.untilConfirmed(sized(20, 120));
    await host.type('/chips class pause');
    await untilSeen(fake, prompt[0].user, ({ text }) => text.includes('The host has paused the class'));
    await host.rest(30 * SECOND);
    await host.type('/chips class resume');
    await hostSees(({ text }) => text.includes('Resumed.'));

    await crowd.untilConfirmed(sized(45, 300));
    await bot.restart();
    await Promise.all(attending);

    const stayed = [...prompt, ...late];
    for (const { ending } of stayed) expect(ending.text).toMatch(/All done.*\nGame 1 .*\nGame 2 .*\nGame 3 /);
    const tables = await bot.tables();
    expect(new Set(tables.map(({ end }) => end?.why))).toEqual(new Set(['finished']));
    expect(tables.flatMap(({ game }) => game.decisions).some(({ made }) => made.actor === 'stand_in')).toBe(true);

    await host.type('/chips class status');
    const desk = await hostSees(({ text }) => text.includes('Host’s desk') && text.includes('Finished'));
    const receive = async (verb: string, name: RegExp) => {
      await host.press(desk, buttonFor(desk, verb));
      const message = await hostSees(({ files }) => files.some((file) => name.test(file.name)));
      expect(message.privateTo).toBe(host.user.id);
      return message.files.find((file) => name.test(file.name)).bytes;
    };
    const names = [...stayed, ...dropouts].map(({ user }) => user.name);
    const list = ['Name,Email', ...[...names, 'Absent Person'].map((name, row) => `${name},s${row}@example.org`)];
    await host.fill(desk, buttonFor(desk, 'roster'), {
      file: { name: 'list.csv', bytes: Buffer.from(list.join('\n')) },
    });
    const preview = await hostSees(({ text }) => text.includes('Check the class list'));
    await host.press(preview, preview.buttons[0].id);
    await hostSees(({ text }) => text.includes(`${SIZE} of the ${SIZE + 1} on the list have joined`));

    const rows = strFromU8(await receive('grades', /\.csv$/))
      .trim()
      .split(/\r?\n/);
    const scores = rows.slice(1).map((row) => row.split(',').at(-1));
    expect(scores).toHaveLength(SIZE + 1);
    expect(scores.at(-1)).toBe('');
    expect(Math.min(...scores.slice(0, STAYING).map(Number))).toBeGreaterThan(
      Math.max(...scores.slice(STAYING, SIZE).map(Number)),
    );

    expect(strFromU8(await receive('debrief', /^debrief\.html$/))).toContain('Chip bargaining lesson');
    const charts = await hostSees(({ files }) => files.some(({ name }) => name.endsWith('.png')));
    expect(charts.privateTo).toBeNull();

    const bundle = unzipSync(await receive('export', /\.zip$/));
    const games = Object.keys(bundle).find((name) => name.endsWith('games.csv'));
    expect(strFromU8(bundle[games]).trim().split('\n')).toHaveLength(tables.length + 1);
    await bot.expectClean();
  },
  600_000,
);
