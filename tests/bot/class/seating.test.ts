import { describe, expect, it } from 'vitest';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { tablesOf } from '../../../src/classroom/state.js';
import { databases } from '../../store/databases.js';
import { answerAll, Lesson } from './class-rig.js';

const BRIEF = { quiz: [], survey: [], ratings: [] };

async function seating(lesson: Lesson) {
  return [...(await lesson.classroom()).tables.values()].map(({ people }) => people.length);
}

describe.each(databases('classes'))('a class on $name', (db) => {
  it('makes 16 tables and one bot of 47 joins at once, ten repeated, and two hosts’ starts', async () => {
    const lesson = await Lesson.open(0, '', BRIEF, { store: await db.open() });
    const { rig, host } = lesson;
    await host.fill('Add a co-host', { user: 'cohost' });
    const users = Array.from({ length: 47 }, (_, index) => rig.user(`Student ${index}`));
    const join = host.need('Join');
    await Promise.all([...users, ...users.slice(0, 10)].map((user) => user.click(join)));
    await Promise.all(users.map((user) => answerAll(user)));
    const replies = await Promise.all([host, rig.user('Cohost')].map((each) => each.type('/chips class start')));
    expect(replies.filter((reply) => reply.includes('already started'))).toHaveLength(1);
    expect(rig.publicText).toContain('47 people joined');
    const tables = await rig.tables();
    expect(tables).toHaveLength(16);
    expect(tables.flatMap(({ game }) => game?.chairs.filter(({ person }) => person === null))).toHaveLength(1);
    const counts = ['advisor', 'coach', 'delegate'].map(
      (mode) => tables.filter(({ options }) => options.mode === mode).length,
    );
    expect(counts.sort()).toEqual([5, 5, 6]);
    expect(new Set(tables.map(({ options }) => options.botPolicy))).toEqual(new Set(['human-like']));
  });

  it('keeps an answer across a stop of ten minutes, with a fair clock and working buttons', {
    tags: 'slow',
  }, async () => {
    const lesson = await Lesson.started(3, '', BRIEF, { store: await db.open() });
    const [a, b, c] = await lesson.tableOf(lesson.students[0]);
    await a.type('/chips offer 1 green for 9 red');
    await b.press('Accept');
    await lesson.rig.pass(40 * SECOND);
    const old = c.need('Decline');
    await lesson.rig.restart(10 * MINUTE);
    await lesson.rig.pass(40 * SECOND);
    await c.click(old);
    expect((await a.table())?.game?.turns).toMatchObject([{ partner: 1 }]);
    await lesson.playOut();
    expect((await lesson.classroom()).end?.why).toBe('finished');
  });
});

describe('any head count', () => {
  it.each([
    [1, [1]],
    [2, [2]],
    [4, [2, 2]],
    [5, [3, 2]],
  ])('seats all of %i in a lesson', async (count, tables) => {
    expect(await seating(await Lesson.started(count))).toEqual(tables);
  });

  it.each([
    [1, []],
    [2, []],
    [4, [3]],
  ])('releases with notice those of %i who make no trio in a study', async (count, tables) => {
    const lesson = await Lesson.started(count, 'study');
    expect(await seating(lesson)).toEqual(tables);
    expect(lesson.students.filter((user) => user.last.includes('You are free to go'))).toHaveLength(count % 3);
  });

  it('starts without someone who is in mid-quiz, tells them, and seats them when they are ready', async () => {
    const lesson = await Lesson.open(3);
    const slow = await lesson.arrive();
    await slow.press('Got it');
    await lesson.host.type('/chips class start');
    expect(await seating(lesson)).toEqual([3]);
    expect(slow.text).toContain('Finish these steps, and you get the next free seat');
    await slow.press('$0.30');
    expect(slow.text).toContain('Not quite. It is “$0.60”');
    await answerAll(slow);
    expect(await seating(lesson)).toEqual([3, 1]);
  });

  it('gives a late arrival a bot’s seat that has not moved, and otherwise a table of the next game to start', async () => {
    const lesson = await Lesson.started(2, '', BRIEF);
    const [first, second] = [await lesson.arrive(), await lesson.arrive()];
    await answerAll(first);
    expect(await seating(lesson)).toEqual([3]);
    expect(first.text).toContain('🔴 red $');
    await answerAll(second);
    expect(await seating(lesson)).toEqual([3, 1]);
    await lesson.playOut();
    const classroom = await lesson.classroom();
    for (const participant of classroom.participants.values()) {
      expect(
        tablesOf(classroom, participant)
          .map(({ mode }) => mode)
          .sort(),
      ).toEqual(['advisor', 'coach', 'delegate']);
    }
  });

  it('does not hand over a bot’s seat that has moved', async () => {
    const lesson = await Lesson.started(2, '', BRIEF);
    await lesson.playUntil(async () => (await lesson.rig.table()).game.turns.length >= 2);
    await answerAll(await lesson.arrive());
    expect(await seating(lesson)).toEqual([2, 1]);
  });
});

describe('the order of games', () => {
  it('lets a quick table go on while a slow one plays, and waits only so long for one person’s ratings', async () => {
    const lesson = await Lesson.started(6, 'offer_seconds=3600 answer_seconds=3600');
    const quick = await lesson.tableOf(lesson.students[0]);
    const first = await quick[0].table();
    while ((await lesson.rig.services.tables.read(first?.id ?? ''))?.end === null)
      for (const user of quick) await user.idleMove();
    await answerAll(quick[0]);
    await answerAll(quick[1]);
    await lesson.rig.pass(40 * SECOND);
    expect((await quick[0].table())?.classLink?.position).toBe(1);
    await lesson.rig.pass(10 * SECOND);
    expect((await quick[0].table())?.classLink).toMatchObject({ position: 2, groupId: first?.classLink?.groupId });
    await answerAll(quick[2]);
    expect((await lesson.participant(quick[2]))?.answers.filter(({ stage }) => stage === 'rating')).toHaveLength(2);
  });

  it('regroups people, who still meet every mode', { tags: 'slow' }, async () => {
    const lesson = await Lesson.started(18, '', { ...BRIEF, regroup: true });
    await lesson.playOut();
    const classroom = await lesson.classroom();
    expect(new Set(await seating(lesson))).toEqual(new Set([3]));
    for (const participant of classroom.participants.values()) {
      const tables = tablesOf(classroom, participant);
      expect(tables.map(({ mode }) => mode).sort()).toEqual(['advisor', 'coach', 'delegate']);
      expect(new Set(tables.flatMap(({ people }) => people)).size).toBeGreaterThan(3);
    }
  });

  it('runs a workshop with no AI first, then all three modes, under real names', async () => {
    const lesson = await Lesson.started(3, 'workshop');
    expect(lesson.rig.publicText).toContain('You may talk here');
    await lesson.playOut();
    expect([...(await lesson.classroom()).tables.values()].map(({ mode }) => mode)).toEqual(['none', 'all']);
    expect(lesson.students[0].text).toContain('Student 2');
  });
});

describe('leavers', () => {
  it('warns, times out, seats a stand-in, keeps the seat for the next game, and returns it', async () => {
    const lesson = await Lesson.started(3, '', BRIEF);
    const [lost, ...others] = await lesson.tableOf(lesson.students[0]);
    await lesson.playUntil(async () => (await lost.table())?.classLink?.position === 2, others);
    expect(lost.text).toMatch(/Time ran out[\s\S]*It is your move[\s\S]*a stand-in is playing your seat/);
    const [first] = await lesson.rig.tables();
    const actors = first.game?.decisions.filter(({ seat }) => seat === 0).map(({ made }) => made?.actor);
    expect(actors?.slice(0, 3)).toEqual(['timeout', 'timeout', 'stand_in']);
    expect(actors).not.toContain('delegate');
    await lost.press('I’m back');
    await lesson.playOut();
    expect(await lesson.participant(lost)).toMatchObject({ status: 'present', timesAway: 1, preferred: 'advisor' });
  });

  it('makes an empty seat in a study pass and decline', async () => {
    const lesson = await Lesson.started(3, 'study', { ...BRIEF, preset: 'study' });
    const [gone, ...others] = await lesson.tableOf(lesson.students[0]);
    await gone.type('/chips leave');
    await lesson.playOut(others);
    const decisions = (await lesson.rig.tables()).flatMap(
      ({ game }) => game?.decisions.filter(({ made }) => made?.actor === 'stand_in') ?? [],
    );
    expect(new Set(decisions.map(({ made }) => JSON.stringify(made?.move)))).toEqual(
      new Set(['{"offer":null}', '{"accept":false}']),
    );
    expect(decisions.every(({ botThought }) => botThought === null)).toBe(true);
  });

  it('resolves the turn when the responder who has not answered is removed, and keeps them out', async () => {
    const lesson = await Lesson.started(3, '', BRIEF);
    const [a, b, c] = await lesson.tableOf(lesson.students[0]);
    await a.type('/chips offer 1 green for 9 red');
    await b.press('Decline');
    await lesson.host.fill('Remove someone', { user: c.sender.userId });
    await lesson.rig.pass(SECOND);
    expect((await a.table())?.game?.turns).toHaveLength(1);
    expect(await c.press('Join')).toContain('taken you out');
    await lesson.playOut([a, b]);
    expect(await seating(lesson)).toEqual([3, 2, 2]);
  });

  it('takes /chips leave to mean a running class, not a slow game', async () => {
    const lesson = await Lesson.started(3, '', BRIEF);
    const late = await lesson.arrive();
    await late.type('/chips play bots=2 pace=slow');
    expect(await late.type('/chips leave')).toBe('You have left the class.');
  });

  it('does not take /delegate between a class’s games to mean a slow game', async () => {
    const lesson = await Lesson.open(3, 'modes=delegate,all');
    const [student] = lesson.students;
    await student.type('/chips play bots=2 pace=slow');
    const slow = (await student.table()).id;
    await lesson.rig.pass(SECOND);
    await lesson.host.type('/chips class start');
    while (!(await student.table()).end) for (const each of lesson.students) await each.idleMove();
    expect(await student.type('/delegate game')).toContain('no game under way');
    expect((await lesson.rig.events(slow)).map(({ type }) => type)).not.toContain('delegated');
  });

  it('hands a live game that was begun while waiting to a stand-in, when the class starts', async () => {
    const lesson = await Lesson.open(3);
    const [student] = lesson.students;
    await student.type('/chips play bots=2');
    const [casual, seat] = [(await student.table()).id, await student.seat()];
    await lesson.host.type('/chips class start');
    expect((await lesson.rig.services.tables.read(casual)).game.chairs[seat].away).toBe('left');
  });

  it('seats nobody in a cancelled class, and points to the open one', async () => {
    const lesson = await Lesson.open(1);
    const { host, rig } = lesson;
    const stale = host.need('Join');
    await host.type('/chips class cancel');
    expect(lesson.students[0].text).toContain('cancelled the class');
    await rig.pass(SECOND);
    await host.type('/chips class open title="Second try"');
    const late = rig.user('Late');
    expect(await late.click(stale)).toBe('That class has closed. Second try is open.');
    await late.press('Join');
    expect((await lesson.classroom()).participants.size).toBe(1);
  });

  it('leaves out someone who declines consent, and asks again if the words change', async () => {
    const lesson = await Lesson.open(1, 'study');
    const refuser = await lesson.arrive();
    await refuser.press('No, thank you');
    expect(lesson.rig.publicText).toContain('1 person joined');
    await lesson.host.fill('Change protocol', { consent: 'New words.' });
    expect(lesson.students[0].card('I agree')).toContain('New words.');
  });
});

describe('a class whose private messages fail', () => {
  it('calls a student in public, and they finish through replies', async () => {
    const lesson = await Lesson.open(3, 'games=1 modes=coach', null);
    lesson.rig.chat.refuse = (to) => (to.kind !== 'place' && to.userId === 'student1' ? 'gone' : null);
    await lesson.host.type('/chips class start');
    const [cut] = lesson.students;
    await lesson.playUntil(async () => (await cut.table())?.end);
    expect(
      lesson.rig.publicMessages.some(({ card }) => card.pings?.length === 3 && JSON.stringify(card).includes('Turn')),
    ).toBe(true);
    expect(lesson.rig.publicText).toContain('I can’t reach everyone privately');
    await lesson.playUntil(
      async () => (await cut.type('/chips status')).includes('All done') || (await lesson.classroom()).end,
    );
    expect((await lesson.participant(cut))?.preferred).toBe('coach');
  });

  it('plays on when the thread is deleted on turn 4', async () => {
    const lesson = await Lesson.started(3, '', BRIEF);
    await lesson.playUntil(async () => (await lesson.rig.table()).game.turns.length >= 3);
    lesson.rig.chat.refuse = (to) => (to.kind === 'place' && to.place.thread ? 'gone' : null);
    await lesson.playOut();
    expect((await lesson.rig.tables()).map(({ end }) => end?.why)).toEqual(['finished', 'finished', 'finished']);
  });
});
