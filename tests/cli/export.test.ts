/** @module-tag slow */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { answerAll, Lesson } from '../bot/class/class-rig.js';
import { Rig } from '../bot/rig.js';
import { scratchFolder, sqlite } from '../store/databases.js';
import { chiptable, sheet } from './binary.js';

describe('a repeated flag', () => {
  it('exports every class that is named, pooled and each on its own', async () => {
    const folder = scratchFolder();
    const DATABASE_URL = `file:${join(folder, 'chiptable.db')}`;
    const rig = await Rig.start({ store: await sqlite.open(DATABASE_URL) });
    const lesson = new Lesson(rig, rig.user('Host'));
    const ids = [];
    for (let count = 0; count < 3; count += 1) {
      await lesson.host.type('/chips class open games=1');
      await answerAll(await lesson.arrive());
      await lesson.host.type('/chips class start');
      await lesson.host.type('/chips class finish');
      await rig.pass(1000);
      ids.push((await lesson.classroom()).id);
    }
    const args = ['export', '--class', ids[0], '--class', ids[1], '--out', 'out'];
    expect(chiptable(folder, args, { env: { DATABASE_URL } }).stdout).toBe('Wrote 2 games to out\n');
    expect(sheet(join(folder, 'out'), 'games.csv').map((row) => row.class_id)).toEqual(ids.slice(0, 2));
    for (const id of ids.slice(0, 2)) expect(readdirSync(join(folder, 'out', id))).toContain('debrief.html');
  });

  it.each([
    ['export --out a --out b', '--out is given twice, as a and b'],
    ['db copy --to file:a --to=file:b', '--to is given twice'],
  ])('is refused where it takes one value: %s', (args, words) => {
    const folder = scratchFolder();
    expect(chiptable(folder, args.split(' '))).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
    expect(readdirSync(folder)).toEqual([]);
  });
});
