import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { bundleOf } from '../../../src/analysis/bundle/bundle.js';
import { withoutExcluded } from '../../../src/analysis/exclusions.js';
import { gather } from '../../../src/bot/context/dataset.js';
import { Lesson } from './class-rig.js';

const SHORT = { preset: 'study', colors: 2, modes: ['delegate'], quiz: [], survey: [], ratings: [] };
const ARMS = [
  { name: 'arm_alone', modes: ['none'] },
  { name: 'arm_veto', vetoSeconds: 15 },
];

describe('a study with arms', () => {
  it('plays each trio in its arm, names no arm to a player, and exports arms and exclusions', async () => {
    const lesson = await Lesson.started(6, 'study', { ...SHORT, arms: ARMS, exclusions: { absentMoves: 1 } });
    await lesson.rig.restart(0);
    const [leaver, ...others] = lesson.students;
    await leaver.type('/chips leave');
    await lesson.playOut(others);
    expect(JSON.stringify(lesson.students.map(({ inbox }) => inbox))).not.toContain('arm_');

    const classId = (await lesson.classroom()).id;
    const { dataset, logs } = await gather(lesson.rig.world.store, {
      classId,
      now: 0,
      simulated: true,
      withLogs: true,
    });
    const files = bundleOf(dataset, logs, { classBundle: true });
    const rows = (name) => parse(files.find((file) => file.name === name).text, { columns: true, bom: true });
    const [games, people] = [rows('games.csv'), rows('participants.csv')];
    expect(games.map((game) => `${game.arm} ${game.mode} ${game.veto_seconds}`).sort()).toEqual([
      'arm_alone none 0',
      'arm_veto delegate 15',
    ]);
    for (const person of people) expect(games.find((game) => game.group_id === person.group_id).arm).toBe(person.arm);
    const out = people.filter((person) => person.excluded === 'true');
    expect(out).toMatchObject([{ participant_id: await leaver.id(), excluded_by: 'absentMoves' }]);
    expect(games.filter((game) => game.excluded === 'true')).toMatchObject([{ group_id: out[0].group_id }]);
    expect(withoutExcluded(dataset).tables).toHaveLength(1);
  });

  it('does not start while one arm needs a model that the bot lacks', async () => {
    const arms = [{ name: 'planner' }, { name: 'model', assistant: 'llm' }];
    const lesson = await Lesson.open(3, 'study', { ...SHORT, arms });
    expect(await lesson.host.type('/chips class start')).toContain('model');
    expect((await lesson.classroom()).start).toBeNull();
  });
});
