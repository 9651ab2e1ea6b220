/** @module-tag slow */
import { describe, expect, it } from 'vitest';
import { gather } from '../../../src/bot/context/dataset.js';
import { reviewableGames } from '../../../src/bot/context/reviewable.js';
import { seatOf } from '../../../src/table/state.js';
import { dealOf } from '../../../src/table/views.js';
import { answerAll, Lesson } from './class-rig.js';

async function dealsByRound(lesson: Lesson) {
  const rounds: Set<string>[] = [];
  for (const { id, position } of (await lesson.classroom()).tables.values()) {
    rounds[position - 1] ??= new Set();
    rounds[position - 1].add(JSON.stringify(dealOf((await lesson.rig.services.tables.read(id)).game)));
  }
  return rounds.map((deals) => [...deals]);
}

describe('shared deals', () => {
  it('are the same at every table of a round, and stay hidden until a late arrival has played them too', async () => {
    const lesson = await Lesson.started(4, 'games=2');
    const { host, rig } = lesson;
    const [early, ...others] = lesson.students;
    const exported = async (classId) =>
      (await gather(rig.world.store, { classId, now: rig.clock.now(), simulated: false, withLogs: true })).dataset
        .tables.length;
    await lesson.playUntil(async () => (await lesson.participant(early)).tables.length === 2);
    const late = await lesson.arrive();
    await answerAll(late);
    await lesson.playUntil(async () => (await lesson.participant(early)).preferred !== null, [early, ...others]);

    const { id } = await lesson.classroom();
    expect(await early.type('/chips status')).toContain('keep your values to yourself');
    expect([early.find('Review game 1'), early.find('My page')].filter(Boolean)).toEqual([]);
    expect(await early.type('/chips review')).toContain('Your review comes after');
    expect(await early.click({ message: early.inbox.at(-1), id: `c:${id}:page` })).toContain('Your review comes after');
    expect(await reviewableGames(rig.services, [await early.id()], 10)).toEqual([]);
    for (const command of ['debrief', 'export'])
      expect(await host.type(`/chips class ${command}`)).toContain('plays the same deals');
    expect([await exported(id), await exported(null)]).toEqual([0, 0]);

    await lesson.playOut();
    const [first, second] = await dealsByRound(lesson);
    expect([first.length, second.length, first[0] === second[0]]).toEqual([1, 1, false]);
    expect(await exported(id)).toBe(6);
    expect(await reviewableGames(rig.services, [await early.id()], 10)).toHaveLength(2);
    expect(early.find('Review game 1')).toBeTruthy();
    await host.type('/chips class debrief');
    expect(host.file('debrief.html').text).toContain('Three planners');
  });

  it.each(['deals=random', 'study'])('give way to a deal for each table with %s', async (options) => {
    const lesson = await Lesson.started(6, options);
    expect((await dealsByRound(lesson))[0]).toHaveLength(2);
  });
});

describe('at the end of a class', () => {
  it('each member of a small team is sent their own use of help, and a page to print', async () => {
    const lesson = await Lesson.started(3, 'modes=delegate title="<b>Week 3"');
    const [delegator, alone] = lesson.students;
    await delegator.type('/delegate game');
    await lesson.playOut();
    const unasked = alone.file('my-page.html').text;
    expect(unasked).toMatch(/&#60;b&#62;Week 3.*Your games.*Your costliest move.*What to practise/s);
    const { game } = await alone.table();
    const [seat, page] = [seatOf(game, await alone.id()), await alone.press('My page')];
    const offers = game.turns.filter(({ offer }, turn) => offer !== null && turn % 3 === seat).length;
    expect(page).toMatch(/help on 0 of \d+ moves.*The AI wrote none/s);
    expect(page).toContain(`You wrote ${offers} of your offers`);
    expect(await delegator.press('My page')).toMatch(/help on (\d+) of \1 moves.*You wrote none/s);
  });

  it('a study’s charts go to its host alone, even one who insists', async () => {
    const lesson = await Lesson.started(3, 'study games=1');
    await lesson.playOut();
    const { host } = lesson;
    expect(await host.type('/chips class debrief')).toContain('later participants');
    expect(
      await host.click({ message: host.inbox.at(-1), id: `c:${(await lesson.classroom()).id}:debrief!` }),
    ).toContain('later participants');
  });
});
