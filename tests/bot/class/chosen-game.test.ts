import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { bundleOf } from '../../../src/analysis/bundle/bundle.js';
import { seeded } from '../../../src/base/random.js';
import { gather } from '../../../src/bot/context/dataset.js';
import { drawOrders } from '../../../src/classroom/mode-orders.js';
import { PRESETS } from '../../../src/classroom/presets.js';
import { amendProtocol } from '../../../src/classroom/protocol-file.js';
import { privateView, publicView } from '../../../src/table/views.js';
import { Lesson } from './class-rig.js';

const STUDY = {
  preset: 'study',
  colors: 2,
  modes: ['all', 'chosen'],
  quiz: [],
  survey: [],
  ratings: [],
  mustOffer: false,
};

describe('a last game in the chosen mode', () => {
  it('gives each player their own pick, or no AI without one, and shows it to nobody else', {
    tags: 'slow',
  }, async () => {
    const lesson = await Lesson.started(3, 'study', STUDY);
    const { rig, students } = lesson;
    await rig.playOut(students);
    await rig.pass(2000);
    await students[0].press('Advisor');
    await students[1].press('Delegate');
    await rig.pass(126_000);
    await rig.restart(0);
    const table = await rig.table();
    const seats = await Promise.all(students.map((user) => user.seat()));
    const views = seats.map((seat) => privateView(table, table.game, seat));
    expect(views.map(({ helps }) => helps)).toEqual([['advisor'], ['delegate'], []]);
    expect(JSON.stringify([publicView(table, table.game), views[2]])).not.toMatch(/"(advisor|delegate)"[,}\]]/);
    expect(await students[0].type('/delegate game')).toContain('You can use the Advisor');
    expect(await students[2].type('/chips advise')).toContain('no AI');
    await students[1].type('/delegate game');
    expect((await rig.table()).game.chairs[seats[1]].delegate).toBe('game');

    await lesson.playOut();
    const classId = (await lesson.classroom()).id;
    const { dataset, logs } = await gather(rig.world.store, { classId, now: 0, simulated: true, withLogs: true });
    const { text } = bundleOf(dataset, logs, { classBundle: true }).find(({ name }) => name === 'players.csv');
    const last = parse(text, { columns: true, bom: true }).filter((row) => row.game_id === table.id);
    expect(seats.map((seat) => last[seat].chosen_mode)).toEqual(['advisor', 'delegate', 'NA']);
  });

  it('stays last in every order, and is refused anywhere else', () => {
    const { protocol } = amendProtocol(PRESETS.study, { modes: ['advisor', 'coach', 'delegate', 'chosen'] });
    expect(drawOrders(protocol, seeded(1)).map((order) => order.indexOf('chosen'))).toEqual(Array(6).fill(3));
    for (const modes of [
      ['chosen', 'advisor'],
      ['none', 'chosen'],
      ['advisor', 'chosen', 'chosen'],
    ])
      expect(amendProtocol(PRESETS.study, { modes }).problem).toContain('chosen can only be the last');
  });
});
