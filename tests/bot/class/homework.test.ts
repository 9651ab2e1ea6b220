/** @module-tag slow */

import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/base/time.js';
import { makeRepliesQuiet } from '../../fakes/chat-quiet.js';
import { buttonFor, practiceRig } from '../practice/practice-rig.js';
import { DAWN, Rig, textOf } from '../rig.js';
import { answerAll, jump, Lesson, playHomework } from './class-rig.js';

async function setHomework(options = '', names = ['Ann'], prepare = (_: Rig): unknown => null) {
  const rig = await Rig.start();
  prepare(rig);
  const lesson = new Lesson(rig, rig.user('Host'));
  await lesson.host.type(`/chips class homework title=Week 2 ${options}`);
  for (const name of names) await answerAll(await lesson.arrive(rig.user(name)));
  return lesson;
}

async function gradesOf({ host }: Lesson) {
  await host.press('Grades');
  const rows = host.file('.csv').text.trim().split(/\r?\n/).slice(1);
  return Object.fromEntries(rows.map((row) => row.split(',').slice(0, 2)));
}

const count = (text: string, words: string) => text.split(words).length - 1;

describe('homework', () => {
  it('is played alone against bots, a game at a time, each on a deal of its own, and shows nothing in public', async () => {
    const lesson = await setHomework('', ['Ann', 'Ben', 'Cy']);
    const { rig, host, students } = lesson;
    const [ann, ben] = students;
    expect(await rig.tables()).toEqual([]);
    expect(ann.need('Play game 1').message.card.blocks[0].text).toContainEqual({ time: DAWN + 3 * DAY, span: 'far' });
    await playHomework(rig, ann);
    await playHomework(rig, ben);
    await rig.pass(5 * MINUTE);
    expect(await rig.tables()).toHaveLength(2);
    await playHomework(rig, ann);
    expect(ann.text).toMatch(/All done.*\nGame 1 \(Advisor\).*\nGame 2 \(no AI\)/);
    const tables = await rig.tables();
    expect(new Set(tables.map(({ game }) => JSON.stringify(game.chairs.map(({ values }) => values)))).size).toBe(3);
    expect(tables.map(({ game }) => game.chairs.filter(({ person }) => person).length)).toEqual([1, 1, 1]);
    expect(rig.publicMessages).toHaveLength(1);
    expect(host.card('Extend…')).toContain('1 finished · 1 under way · 1 not started');
    expect(await host.press('Who has finished')).toMatch(
      /Finished \(1\): Ann\nUnder way \(1\): Ben \(1\/2\)\nNot started \(1\): Cy/,
    );
    expect(await gradesOf(lesson)).toEqual({ Ann: '10', Ben: '5', Cy: '0' });
    await host.press('Debrief');
    expect(host.file('debrief.html').text).toContain('Week 2');
    expect(host.text).toContain('Only you see these. Show them once');
    expect(rig.publicMessages).toHaveLength(1);
  });

  it('waits days in mid-game with no clock, through a restart and expired replies, and never calls the channel', async () => {
    const { rig, students } = await setHomework('days=5 games=1', ['Ann'], makeRepliesQuiet);
    const [ann] = students;
    await ann.press('Play game 1');
    await ann.awaitTurn('offer');
    expect(ann.card('Pass')).toContain('There is no clock');
    const { turn } = await ann.pending();
    await jump(rig, 2 * DAY);
    await rig.pass(MINUTE);
    expect(await ann.pending()).toMatchObject({ turn, made: null });
    expect(await ann.type('/chips status')).toContain('Your offer');
    await rig.playOut([ann]);
    expect(rig.publicMessages).toHaveLength(1);
  });

  it('reminds only those who have not finished, once, a day before it is due', async () => {
    const { rig, students } = await setHomework('games=1', ['Ann', 'Ben']);
    const [ann, ben] = students;
    await playHomework(rig, ann);
    await jump(rig, 47 * HOUR);
    expect(ben.text + rig.publicText).not.toContain('⏰');
    await rig.pass(HOUR);
    await jump(rig, HOUR);
    await jump(rig, 2 * DAY);
    expect([ann.text, ben.text, rig.publicText].map((text) => count(text, '⏰ Week 2 is due'))).toEqual([0, 1, 1]);
  });

  it('closes at its due time, and a later extension opens it for that student alone, on a new deal', async () => {
    const lesson = await setHomework('days=1 games=1', ['Ann', 'Ben']);
    const { rig, host, students } = lesson;
    const [ann, ben] = students;
    const late = ben.need('Play game 1');
    await ann.press('Play game 1');
    await ann.awaitTurn('offer');
    await ann.press('Pass');
    await jump(rig, 2 * DAY);
    expect((await ann.table()).end.why).toBe('cut_short');
    const partial = Number((await gradesOf(lesson)).Ann);
    expect(partial).toBeGreaterThan(0);
    expect(partial).toBeLessThan(5);
    const dee = rig.user('Dee');
    expect(dee.find('Join')?.message.card.title).toBeUndefined();

    for (const { sender } of [ann, dee]) await host.fill('Extend…', { user: sender.userId, time: '36 hours' });
    expect(host.card('Extend…')).toContain('2 students have more time');
    expect(dee.last).toContain('You have more time for Week 2');
    expect(await ben.click(late)).toContain('past its due time');
    await ann.press('Show my card');
    await playHomework(rig, ann);
    await answerAll(await lesson.arrive(dee));
    await playHomework(rig, dee);
    expect(await gradesOf(lesson)).toEqual({ Ann: '10', Ben: '0', Dee: '10' });

    await jump(rig, 2 * DAY);
    await jump(rig, 15 * DAY);
    expect((await lesson.classroom()).end?.why).toBe('finished');
    expect(host.find('Extend…')).toBeNull();
  });

  it('keeps someone who got more time but never joined only as long as the homework', async () => {
    const lesson = await setHomework();
    const { rig, host } = lesson;
    const stored = () => rig.world.store.people.find('discord', 'dee');
    const first = (await lesson.classroom()).id;
    await host.fill('Extend…', { user: 'dee', time: '1' });
    await host.type('/chips class homework title=Week 3');
    const second = (await lesson.classroom()).id;
    await host.fill('Extend…', { user: 'dee', time: '1' });
    const remove = (id: string) => host.click({ message: host.inbox.at(-1), id: `c:${id}:delete!` });
    await remove(first);
    expect(await stored()).toHaveLength(1);
    await remove(second);
    expect(await stored()).toEqual([]);
  });

  it('stores nobody for an extension that it refuses', async () => {
    const { rig, host } = await setHomework();
    const { message, id } = host.need('Extend…');
    await jump(rig, 4 * DAY);
    await jump(rig, 15 * DAY);
    await rig.chat.act(host.sender, { kind: 'submit', id, answers: { user: 'dee', time: '1' }, uploads: {} }, message);
    await rig.bot.idle();
    expect(await rig.world.store.people.find('discord', 'dee')).toEqual([]);
  });

  it('can be extended for everyone, and refuses a length that it cannot read', async () => {
    const lesson = await setHomework();
    for (const time of ['soon', '-1', '0', '2 weeks', '99'])
      expect(await lesson.host.fill('Extend…', { time })).toContain('in days or hours');
    await lesson.host.fill('Extend…', { time: '1,5' });
    expect((await lesson.classroom()).homework.due.at).toBe(DAWN + 4.5 * DAY);
    expect(lesson.rig.publicText).toContain('Week 2: ⏱️ The homework is now due');
  });

  it('can be a set of puzzles, of which only those that are tried in time count, each once', async () => {
    const { rig, orders } = await practiceRig();
    const lesson = new Lesson(rig, rig.user('Host'));
    const { host } = lesson;
    expect(await host.type('/chips class homework puzzles=2 games=1')).toContain('either games or puzzles');
    expect(await host.type('/chips class homework puzzles=2 grade=decisions')).toContain('leave out grade');
    await host.type('/chips class homework title=Drill puzzles=2 days=1');
    const [ann, ben] = [await lesson.arrive(rig.user('Ann')), await lesson.arrive(rig.user('Ben'))];
    for (const user of [ann, ben]) await answerAll(user);
    await ann.press('Puzzle 1');
    await ann.press('Show the answer');
    expect(ann.last).toContain('Drill: 0 of 2 puzzles done');
    await ann.press('Puzzle 1');
    const best = buttonFor(ann, orders[1].best);
    await ann.click(best);
    await ann.click(best);
    expect(ann.last).toContain('Drill: 1 of 2 puzzles done');
    await ann.press('Puzzle 2');
    await ann.click(buttonFor(ann, orders[2].tempting));
    expect(ann.last).toContain('That is all of it');
    await ben.press('Puzzle 1');
    await ben.click(buttonFor(ben, orders[0].best));
    await ben.press('Puzzle 2');
    await jump(rig, DAY);
    await ben.click(buttonFor(ben, orders[1].best));
    expect(await gradesOf(lesson)).toEqual({ Ann: '10', Ben: '5' });
    expect(await host.press('Debrief')).toMatch(/2 students tried 3 puzzles.*\n.*: 0 of 1 \(0%\)/);
  });

  it('starts one game when Play is pressed twice', async () => {
    const { rig, students } = await setHomework();
    const play = students[0].need('Play game 1');
    await Promise.all([students[0].click(play), students[0].click(play)]);
    expect(await rig.tables()).toHaveLength(1);
  });

  it('keeps nobody from a casual game or a lesson, and is not hit by the lesson’s commands', async () => {
    const lesson = await setHomework();
    const { rig, host, students } = lesson;
    const [ann] = students;
    const { id } = await lesson.classroom();
    expect(await host.type('/chips class homework title=Week 2')).toContain('already open');
    const play = ann.need('Play game 1');
    await ann.type('/chips play bots=2');
    const casual = await ann.table();
    await rig.pass(SECOND);
    await ann.click(play);
    expect((await rig.services.tables.read(casual.id)).game.changes).toEqual([]);
    await ann.type('/chips leave');

    await host.type('/chips class open');
    await ann.press('Join');
    await answerAll(ann);
    expect(await host.type('/chips class start')).toContain('Started');
    await host.type('/chips class finish');
    expect(await host.type('/chips class finish')).toMatch(/Nothing has changed.*\nWeek 2/);
    const homework = await rig.services.classes.read(id);
    expect(homework.homework.due.at).toBe(DAWN + 3 * DAY);
    expect([...homework.tables.values()]).toMatchObject([{ end: null }]);
    expect(textOf(rig.publicMessages[0].card)).toContain('Homework: 2 bargaining games against two bots');
  });
});
