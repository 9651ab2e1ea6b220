/** @module-tag slow */
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { SECOND } from '../../../src/base/time.js';
import { Rig, type User } from '../rig.js';
import { answerAll, Lesson, playHomework } from './class-rig.js';

const LIST = 'Name,Email\nAnn Lee,ann@example.org\nBen Oke,ben@example.org\nCy Roe,cy@example.org';

async function start() {
  const rig = await Rig.start();
  return { rig, lesson: new Lesson(rig, rig.user('Host')), host: rig.user('Host') };
}

/** Opens a class or a homework, and brings these people through its welcome. */
async function open(lesson: Lesson, command: string, users: User[]) {
  await lesson.rig.pass(SECOND);
  const reply = await lesson.host.type(`/chips class ${command}`);
  for (const user of users) {
    await user.press('Join');
    await answerAll(user);
  }
  return reply;
}

/** A lesson that is finished as soon as it starts, which gives everyone present full marks. */
async function hold(lesson: Lesson, options: string, users: User[]) {
  const reply = await open(lesson, `open games=1 ${options}`, users);
  await lesson.host.type('/chips class start');
  await lesson.host.type('/chips class finish');
  for (const user of users) await answerAll(user);
  await lesson.rig.pass(SECOND);
  return reply;
}

async function gradebookOf(host: User, name: RegExp = /grades\.csv/) {
  await host.type('/chips course');
  await host.press('Gradebook');
  const [headings, ...rows] = parse(host.file(name).text, { bom: true });
  const scored = headings.flatMap((heading, column) => (/^Week/.test(heading) ? [column] : []));
  return Object.fromEntries(rows.map((row) => [row[0], scored.map((column) => row[column]).join()]));
}

describe('a course', () => {
  it('matches each student once, through a rename and a restart, and has a column for each class', async () => {
    const { rig, lesson, host } = await start();
    const [ann, ben, stray] = [rig.user('Ann Lee'), rig.user('xX_b_Xx'), rig.user('Visitor')];
    expect(await hold(lesson, 'title=Week 1 course=Econ 101', [ann])).toContain('begins a new course, “Econ 101”');
    await lesson.list(LIST);
    await open(lesson, 'homework title=Week 2 games=1 course=econ  101', [ben, stray]);
    expect(await ben.fill('Find me on the class list', { entry: 'ben@example.org' })).toContain('found you');
    await playHomework(rig, ben);
    await rig.restart();
    const renamed = rig.user('Cy Roe', { userId: ann.sender.userId });
    await hold(lesson, 'title=Week 3 course=Econ 101', [renamed, ben]);
    expect(ben.text.split('I can’t tell who you are')).toHaveLength(2);
    expect(await gradebookOf(host)).toEqual({ 'Ann Lee': '10,,10', 'Ben Oke': ',10,10', 'Cy Roe': ',,' });
    expect(host.last).toMatch(/3 classes.*still change in “Week 2”.*1 person is not matched/);
    expect(await gradebookOf(host, /unmatched/)).toEqual({ Visitor: ',0,' });

    await host.type('/chips class status');
    expect(await host.press('Who is here')).toContain('2 of the 3 on the list');
    await host.press('Grades');
    expect(host.file(/grades\.csv/).text).toMatch(/Ann Lee,ann@example.org,10\r?\nBen Oke,ben@example.org,10/);
  });

  it('can begin from a class that was taught on its own, and takes over its list and matches', async () => {
    const { rig, lesson, host } = await start();
    const ben = rig.user('b');
    await hold(lesson, 'title=Week 1', [ben]);
    const first = await lesson.classroom();
    expect(host.find('Course')).toBeNull();
    await lesson.list(LIST);
    await host.fill('Match a student', { user: ben.sender.userId, entry: 'Ben Oke' });
    expect(await host.type('/chips class course “Econ 101”')).toMatch(/new course, “Econ 101”.*now the course’s/);
    expect(await hold(lesson, 'title=Week 2 course=Econ 110', [ben])).toContain('If you meant “Econ 101”');
    await host.type('/chips class course Econ 101');
    expect(await host.type('/chips course')).not.toContain('Econ 110');
    await host.type('/chips class status');
    await host.press('Course');
    await host.press('Gradebook');
    expect(host.file(/grades\.csv/).text).toContain('Ben Oke,ben@example.org,10,10');
    expect(await rig.world.store.notes.list(first.id)).toEqual([]);
  });

  it('forgets a student in the whole course, and goes with its last class', async () => {
    const { rig, lesson, host } = await start();
    const [ann, ben] = [rig.user('Ann Lee'), rig.user('Ben Oke')];
    await hold(lesson, 'title=Week 1 course=Econ', [ann, ben]);
    await lesson.list(LIST);
    await ann.type('/chips forget');
    await ann.press(/erase|forget/i);
    expect(await gradebookOf(host)).toEqual({ 'Ben Oke': '10', 'Cy Roe': '' });
    await host.press('Delete class');
    await host.press('Yes, delete it');
    expect(await rig.world.store.streams.list({})).toEqual([]);
    expect(await ben.id()).toBe('nobody');
  });

  it('keeps nobody whose last class is deleted, unless they are matched to its list or host it', async () => {
    const { rig, lesson, host } = await start();
    const users = ['Ann Lee', 'Visitor', 'Helper', 'Regular'].map((name) => rig.user(name));
    await hold(lesson, 'title=Week 1 course=Econ', users);
    const remove = host.need('Delete class');
    await lesson.list(LIST);
    await hold(lesson, 'title=Week 2 course=Econ', users.slice(3));
    await host.type('/chips course');
    await host.fill('Add a co-host', { user: users[2].sender.userId });
    await host.click(remove);
    await host.press('Yes, delete it');
    const ids = await Promise.all(users.map((user) => user.id()));
    expect(ids.map((each) => each !== 'nobody')).toEqual([true, false, true, true]);
  });

  it('is closed to a student and to another host, and its co-host hosts its next class', async () => {
    const { rig, lesson, host } = await start();
    const [ann, rival, helper] = [rig.user('Ann Lee'), rig.user('Rival'), rig.user('Helper')];
    await hold(lesson, 'title=Week 1 course=Econ', [ann]);
    await host.type('/chips course');
    for (const label of ['Gradebook', 'Week by week', 'Delete course'])
      expect(await ann.click(host.need(label))).toContain('Only a host');
    expect(await rival.type('/chips class open course=Econ', { channel: 'other' })).toContain('begins a new course');
    await host.fill('Add a co-host', { user: helper.sender.userId });
    await open(lesson, 'open title=Week 2 course=Econ', []);
    expect(helper.text).toContain('Host’s desk: Week 2');
    await host.press('Delete course');
    await host.press('Yes, delete it');
    expect(await host.type('/chips course')).toContain('in no course');
    expect(await lesson.list(LIST)).toContain('0 of the 3');
  });

  it('shows its host the class’s weeks, and a student their own only once they may see the results', async () => {
    const { rig, lesson, host } = await start();
    const ann = rig.user('Ann Lee');
    await open(lesson, 'homework title=Week 1 modes=none course=Econ', [ann]);
    await playHomework(rig, ann);
    await open(lesson, 'homework title=Week 2 modes=coach,none course=Econ', [ann]);
    await playHomework(rig, ann);
    expect(ann.text).toContain('/chips course shows your results');
    const early = await ann.type('/chips course');
    expect(early).toMatch(
      /Week 1\n1 game against bots · score -?\d+% · given up \$\d\.\d\d a move\nWeek 2\nThe results are not out/,
    );
    await playHomework(rig, ann);
    expect(await ann.type('/chips course')).toContain('Week 2\n2 games against bots');
    await host.type('/chips course');
    expect(await host.press('Week by week')).toMatch(
      /Week 1\n1 student[\s\S]*Of the 1 student who made unaided moves in both/,
    );
  });
});
