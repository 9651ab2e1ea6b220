/** What each release stored, from simulated people. Never change or remove a folder in fixtures/: add one. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { passesOf } from '../src/bot/context/guests/passes.js';
import { solverOf } from '../src/bot/context/practice.js';
import { writeBundle } from '../src/cli/write-bundle.js';
import { Rig } from './bot/rig.js';
import { sheet } from './cli/binary.js';
import { scratchFolder, sqlite } from './store/databases.js';

/** What each release gave its three students. */
const GRADES = { v1: ['10', '10', ''], 'v1.1': ['8.9', '10', ''] };

function openFixture(version: string) {
  const file = join(scratchFolder(), 'chiptable.db');
  writeFileSync(file, gunzipSync(readFileSync(join('tests/fixtures', version, 'chiptable.db.gz'))));
  return sqlite.open(`file:${file}`);
}

describe.each(readdirSync('tests/fixtures'))('format %s', (version) => {
  const bundle = join('tests/fixtures', version, 'bundle');
  const open = () => openFixture(version);

  it('opens, and exports every row and column that it did then', async () => {
    const [store, out] = [await open(), scratchFolder()];
    const [{ id }] = await store.streams.list({ kind: 'class' });
    await writeBundle(store, { classId: id, now: 0, simulated: true }, out);
    expect(readdirSync(out)).toEqual(expect.arrayContaining(readdirSync(bundle)));
    for (const name of readdirSync(bundle).filter((each) => each.endsWith('.csv'))) {
      expect(sheet(bundle, name).length).toBeGreaterThan(0);
      expect(sheet(out, name)).toMatchObject(sheet(bundle, name));
    }
    const events = (folder: string) =>
      readFileSync(join(folder, 'events.jsonl'), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    expect(events(out)).toMatchObject(events(bundle));
  });

  it('hands out the protocol as it was frozen, under the hash that it had then', async () => {
    const rig = await Rig.start({ store: await open() });
    const host = rig.user('Host');
    await host.type('/chips class status');
    await host.press(/protocol/i);
    const hash = createHash('sha256').update(host.file('protocol.json').text).digest('hex');
    expect(readFileSync(join(bundle, 'manifest.json'), 'utf8')).toContain(hash);
    expect(host.last).toContain(hash);
  });

  it('finishes the game that was live, from a button of that release, and still grades its class', async () => {
    const rig = await Rig.start({ store: await open() });
    const users = ['Live 1', 'Live 2', 'Live 3'].map((name) => rig.user(name));
    const { id } = await rig.table();
    for (const user of users) await rig.chat.act(user.sender, { kind: 'click', id: `t:${id}:send:0:decline` });
    expect((await rig.table()).game.turns).toMatchObject([{ partner: 1 }]);
    await rig.bot.idle();
    await rig.playOut(users);
    expect(users[0].text).toContain('Game over');
    const host = rig.user('Host');
    await host.type('/chips class status');
    await host.press('Grades');
    expect(host.file('.csv').text.match(/(?<=Student \d,)[\d.]*/g)).toEqual(GRADES[version]);
  });
});

describe('what v1.1 added', () => {
  async function start() {
    const rig = await Rig.start({ store: await openFixture('v1.1') });
    return { rig, pupil: rig.user('Pupil'), tutor: rig.user('Tutor') };
  }

  it('keeps a puzzle rating, and the one attempt at a daily deal', async () => {
    const { rig, pupil } = await start();
    expect((await solverOf(rig.world.store, await pupil.id())).rating.value).toBeLessThan(1500);
    expect(await pupil.type('/chips daily')).toContain('You finished on');
  });

  it('grades a homework that is half done in its course, and keeps its link for guests', async () => {
    const { rig, tutor } = await start();
    await tutor.type('/chips course');
    await tutor.press('Gradebook');
    expect(tutor.file('grades.csv').text).toContain('Pupil,pupil@example.org,5');
    const [{ id }] = await rig.world.store.streams.list({ kind: 'class', members: [await rig.user('Pupil').id()] });
    expect(await passesOf(rig.services, { streamId: id })).toMatchObject([{ kind: 'link' }]);
  });
});
