import { createHash } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../../src/base/time.js';
import { gainsOf } from '../../../src/classroom/steps.js';
import { Rig, type User } from '../rig.js';
import { answerAll, Lesson } from './class-rig.js';

const BRIEF = { quiz: [], survey: [], ratings: [] };
const ONE_GAME = { ...BRIEF, modes: ['all'] };

const panelId = (index: number) => String(index).padStart(24, 'b');

function rows(text: string): Record<string, string>[] {
  return parse(text, { columns: true, bom: true });
}

async function exported(host: User) {
  await host.type('/chips class export');
  return Object.fromEntries(
    Object.entries(unzipSync(host.file('.zip').bytes)).map(([name, bytes]) => [name, strFromU8(bytes)]),
  );
}

describe('the host’s desk', () => {
  it('keeps itself fresh, with the slowest table first and no word of who has answered', async () => {
    const lesson = await Lesson.started(6, '', BRIEF);
    const quick = await lesson.tableOf(lesson.students[0]);
    const number = (await quick[0].table())?.classLink?.number ?? 0;
    await quick[0].press('Pass');
    await quick[1].type('/chips offer 1 green for 9 red');
    await lesson.rig.pass(20 * SECOND);
    const desk = lesson.host.card('Pause');
    expect(desk).toMatch(new RegExp(`Table ${3 - number} .*turn 1/9 for 15 s\\n.*\\nTable ${number} .*turn 2/9`));
    await quick[0].press('Decline');
    await lesson.rig.pass(5 * SECOND);
    expect(lesson.host.card('Pause')).toBe(desk);
  });

  it('pauses every clock, and resumes with the time that was left', async () => {
    const lesson = await Lesson.started(3, '', BRIEF);
    const { rig, host } = lesson;
    const [a] = await lesson.tableOf(lesson.students[0]);
    await rig.pass(30 * SECOND);
    await host.press('Pause');
    expect(await a.press('Pass')).toContain('paused');
    await rig.pass(HOUR);
    await host.type('/chips class resume');
    expect(a.text).toContain('has resumed');
    await rig.pass(59 * SECOND);
    expect(await a.pending()).not.toBeNull();
    await host.fill('Add time', { minutes: '2' });
    await rig.pass(2 * MINUTE);
    expect(await a.pending()).not.toBeNull();
    await rig.pass(4 * SECOND);
    expect(await a.pending()).toBeNull();
  });

  it('broadcasts to the channel and to each student, and pings nobody', async () => {
    const { rig, host, students } = await Lesson.open(2);
    await host.fill('Broadcast', { words: '@everyone Five minutes!' });
    for (const seen of [rig.publicText, ...students.map(({ text }) => text)])
      expect(seen).toContain('From the host: @everyone Five minutes!');
    expect(rig.publicMessages.flatMap(({ card }) => card.pings ?? [])).toEqual([]);
  });

  it('finishes by a time, marks the stragglers cut short, and still asks the poll', async () => {
    const lesson = await Lesson.started(3, '', BRIEF);
    await lesson.host.type('/chips class finish 1');
    await lesson.rig.pass(61 * SECOND);
    expect((await lesson.rig.tables()).map(({ end }) => end?.why)).toEqual(['cut_short']);
    await lesson.playOut();
    expect(rows((await exported(lesson.host))['games.csv'])).toMatchObject([{ completed: 'false' }]);
    expect((await lesson.participant(lesson.students[0]))?.preferred).not.toBeNull();
  });

  it('holds the finish time through a pause', async () => {
    const lesson = await Lesson.started(3, '', { ...BRIEF, minutes: 1 });
    await lesson.rig.pass(30 * SECOND);
    await lesson.host.press('Pause');
    await lesson.rig.pass(10 * MINUTE);
    await lesson.host.press('Resume');
    expect(lesson.students[0].last).toContain('The games finish by 09:11:00');
    await lesson.rig.pass(29 * SECOND);
    expect((await lesson.rig.table()).end).toBeNull();
    await lesson.rig.pass(SECOND);
    expect((await lesson.rig.table()).end?.why).toBe('cut_short');
  });

  it('asks before cancelling a class that has started, and still reaches it once a newer one is open', async () => {
    const { rig, host } = await Lesson.started(3, 'title=First');
    expect(await host.type('/chips class cancel')).toContain('Cancel “First”?');
    expect((await rig.table()).end).toBeNull();
    await host.press('Yes, cancel it');
    await rig.pass(SECOND);
    await host.type('/chips class open title=Second', { channel: 'other' });
    expect(await host.type('/chips class start', { channel: 'other' })).toBe('Nobody has joined yet.');
    expect(await host.press('Other classes')).toMatch(/1\. Second.*\n2\. First/);
    expect(await host.press('Desk 2')).toContain('Host’s desk: First');
  });

  it('names whom it has removed, and can let them back, even a game later', async () => {
    const lesson = await Lesson.started(3, '', BRIEF);
    const [gone, ...others] = lesson.students;
    expect(await lesson.host.fill('Remove someone', { user: gone.sender.userId })).toContain('Student 1 is out');
    await lesson.playUntil(async () => (await others[0].table())?.classLink?.position === 2, others);
    await lesson.host.press('Let them back');
    await lesson.playOut();
    expect([...(await lesson.classroom()).participants.values()].map(({ tables }) => tables.length)).toEqual([3, 3, 3]);
  });

  it('freezes the protocol at the start, under the hash of the file that it hands out', async () => {
    const lesson = await Lesson.open(1, 'colors=2');
    const { host } = lesson;
    const change = host.need('Change protocol');
    expect(await host.fill('Change protocol', { words: 'colors=9' })).toContain(
      'colors must be a whole number from 2 to 4',
    );
    expect(await host.fill('Change protocol', {}, { file: { name: 'p.json', text: '{"colours": 3}' } })).toContain(
      '"colours" is not known here',
    );
    await host.fill('Change protocol', { words: 'modes=none,delegate games=4' });
    await host.press('Start');
    await host.press('Get protocol');
    const { text } = host.file('protocol.json');
    expect(JSON.parse(text)).toMatchObject({
      colors: 2,
      modes: ['none', 'delegate', 'none', 'delegate'],
      assistant: 'planner',
    });
    expect((await lesson.classroom()).start?.hash).toBe(createHash('sha256').update(text).digest('hex'));
    await lesson.rig.chat.act(
      host.sender,
      { kind: 'submit', id: change.id, answers: { words: 'colors=4' }, uploads: {} },
      change.message,
    );
    expect(host.text).toContain('was frozen');
  });
});

describe('who may do what', () => {
  it('refuses every desk button to a student, to another class’s host and from another server', async () => {
    const lesson = await Lesson.started(3, '', ONE_GAME);
    await lesson.playOut();
    const rival = lesson.rig.user('Rival');
    await lesson.rig.pass(SECOND);
    const before = await lesson.classroom();
    await rival.type('/chips class open', { channel: 'other' });
    for (const label of [
      'Debrief',
      'Data',
      'Grades',
      'Key to names',
      'Who is here',
      'Delete class',
      'Refresh',
      'Get protocol',
    ]) {
      const button = lesson.host.need(label);
      for (const user of [lesson.students[0], rival])
        expect(await user.click(button)).toBe('Only a host of this class can do that.');
      expect(await lesson.rig.user('Host', { space: 'elsewhere' }).click(button)).toBe('That class no longer exists.');
    }
    expect(await lesson.rig.user('Host', { space: 'elsewhere' }).type('/chips class export')).toContain('not hosting');
    expect(await lesson.rig.services.classes.read(before.id)).toEqual(before);
  });

  it('lets a workspace say who may host, by user or by role', async () => {
    const rig = await Rig.start({ hosts: ['guild:teachers', 'guild:alpha'] });
    expect(await rig.user('Beta').type('/chips class open')).toContain('Only some people may host');
    for (const user of [
      rig.user('Alpha'),
      rig.user('Gamma', { roles: ['teachers'] }),
      rig.user('Beta', { space: 'elsewhere' }),
    ]) {
      expect(await user.type('/chips class open')).toContain('The class is open');
    }
  });

  it('shows a player only their own gains until they have answered the poll', async () => {
    const lesson = await Lesson.started(3, 'study', { ...BRIEF, preset: 'study', closing: [] });
    await lesson.playToPoll();
    const [user, other] = lesson.students;
    expect(await user.type('/chips review')).toContain('after your last game and the closing question');
    await user.type('/chips stats');
    for (const seen of [user.text, lesson.rig.publicText])
      expect(seen).not.toMatch(/optimum|hindsight|of a possible|Student \d/i);
    await user.press('No AI');
    expect(user.text).toContain('In hindsight');
    expect(await user.press('Review game 1')).toContain('game 1 of 3');
    expect(await other.type('/chips review')).not.toContain('hindsight');
    expect(user.text).not.toMatch(/Student \d/);
  });

  it('gives a host who plays nothing before their reveal, and never their own table’s use of AI', async () => {
    const lesson = await Lesson.open(5, '', ONE_GAME);
    const { host } = lesson;
    await answerAll(await lesson.arrive(host));
    await host.type('/chips class start');
    await lesson.playToPoll();
    for (const command of ['export', 'debrief'])
      expect(await host.type(`/chips class ${command}`)).toContain('You are playing too');
    expect(await host.press('Grades')).toContain('You are playing too');
    await lesson.playOut();
    const bundle = await exported(host);
    expect(rows(bundle['games.csv'])).toHaveLength(1);
    expect(bundle['events.jsonl'] + bundle['decisions.csv']).not.toContain(`${(await host.table())?.id}"`);
    expect(host.last).toContain('The games and answers of those you played with are left out');
  });

  it('keeps from a host who plays every game and answer of those they met, when the class regroups', async () => {
    const lesson = await Lesson.open(11, '', { ...ONE_GAME, modes: ['advisor', 'delegate'], regroup: true });
    const { host } = lesson;
    await answerAll(await lesson.arrive(host));
    await host.type('/chips class start');
    await lesson.playOut();
    const [id, tables] = [await host.id(), [...(await lesson.classroom()).tables.values()]];
    const met = new Set(tables.flatMap(({ people }) => (people.includes(id) ? people : [])));
    const others = tables.filter(({ people }) => !people.some((person) => met.has(person)));
    expect(met.size).toBeGreaterThan(3);
    const bundle = await exported(host);
    expect(rows(bundle['games.csv'])).toHaveLength(others.length);
    expect([...met].filter((person) => Object.values(bundle).join().includes(person))).toEqual([]);
    expect(rows(bundle['participants.csv'])).toHaveLength(12 - met.size);
  });

  it('makes no player a host once a game has ended, since an earlier debrief counted their table', async () => {
    const lesson = await Lesson.started(3, '', ONE_GAME);
    await lesson.playOut();
    const add = (user: string) => lesson.host.fill('Add a co-host', { user });
    expect(await add(lesson.students[0].sender.userId)).toContain('A player cannot become a host');
    expect(await add('assistant')).toContain('now a host');
    expect((await lesson.classroom()).hosts).toHaveLength(2);
  });

  it('posts the debrief’s charts in the channel only once the poll is in', async () => {
    const lesson = await Lesson.started(3, '', ONE_GAME);
    const { rig, host } = lesson;
    expect(await host.type('/chips class debrief')).toContain('No game has ended');
    await lesson.playToPoll();
    const charts = () => rig.publicMessages.flatMap(({ card }) => card.files ?? []);
    expect(await host.type('/chips class debrief')).toContain('Only you see these');
    await rig.pass(5 * MINUTE);
    expect(await host.press('Debrief')).toContain('3 people have yet to answer');
    expect(charts()).toEqual([]);
    await host.press('Post them anyway');
    const insisted = charts().length;
    expect(insisted).toBeGreaterThan(0);
    for (const student of lesson.students) await answerAll(student);
    await host.press('Debrief');
    expect(charts().map(({ bytes }) => strFromU8(bytes.slice(1, 4)))).toContain('PNG');
    expect(charts().length).toBeGreaterThan(insisted);
    expect(host.file('debrief.html').text).not.toContain('Student 1');
  });
});

describe('rosters, grades and pay', () => {
  const ROSTER = [
    'First name,Last name,ID number,Email address',
    'Student,1,007,one@example.edu',
    'Same,Name,008,two@example.edu',
    'Same,Name,009,three@example.edu',
    'Absent,Person,010,four@example.edu',
  ].join('\n');

  it('shows who is missing, asks a namesake, and returns the list with scores', async () => {
    const lesson = await Lesson.open(1, '', ONE_GAME);
    const { host, rig } = lesson;
    const twin = await lesson.arrive(rig.user('Same Name'));
    await answerAll(twin);
    expect(await lesson.list(ROSTER)).toMatch(/1 of the 4[\s\S]*Missing.*Absent Person[\s\S]*not matched.*Same Name/);
    expect(await twin.fill('Find me on the class list', { entry: 'Same Name' })).toContain('More than one entry');
    expect(await twin.fill('Find me on the class list', { entry: 'one@example.edu' })).toContain(
      'Someone else has that entry',
    );
    await twin.fill('Find me on the class list', { entry: '008' });
    await host.fill('Match a student', { user: twin.sender.userId, entry: 'three@example.edu' });
    await host.press('Start');
    await twin.type('/delegate game');
    await lesson.playOut();
    await host.press('Grades');
    expect(rows(host.file('.csv').text).map((row) => Object.values(row).slice(2))).toEqual([
      ['007', 'one@example.edu', '100'],
      ['008', 'two@example.edu', '-'],
      ['009', 'three@example.edu', '100'],
      ['010', 'four@example.edu', '-'],
    ]);
  });

  it('marks down a leaver for the games they missed, whether or not they look in at the end', async () => {
    const lesson = await Lesson.started(6, '', { ...BRIEF, regroup: true, order: 'fixed' });
    const [leaver, ...others] = lesson.students;
    await lesson.playUntil(async () => (await leaver.table())?.game?.turns.length);
    await leaver.type('/chips leave');
    await lesson.playToPoll(others);
    const grade = async () =>
      (await lesson.host.press('Grades')) &&
      rows(lesson.host.file('grades.csv').text).map(({ score }) => Number(score));
    const before = await grade();
    expect(before).toEqual([expect.toSatisfy((score) => score > 0 && score < 10 / 3), 10, 10, 10, 10, 10]);
    await leaver.type('/chips back');
    expect(await grade()).toEqual(before);
  });

  it('pays by the game and labels it by its mode, in all six orders', { tags: 'slow' }, async () => {
    const ask = { kind: 'text', id: 'prolific', text: 'Your Prolific ID?', identifying: true };
    const pay = { baseCents: 400, bonus: 'mean', rate: 1, idQuestion: 'prolific' };
    const lesson = await Lesson.open(0, 'study', { ...BRIEF, preset: 'study', survey: [ask], closing: [], pay });
    for (let index = 0; index < 18; index += 1) {
      const user = await lesson.arrive();
      await user.press('I agree');
      expect(user.last).toContain('Pay: $4.00, plus your average gain');
      await user.press('Got it');
      await user.fill('Write an answer', { words: panelId(index) });
    }
    await lesson.host.press('Start');
    await lesson.playOut();
    const [classroom, bundle] = [await lesson.classroom(), await exported(lesson.host)];
    await lesson.host.press('Pay');
    const [ledger, games, players] = [
      lesson.host.file('ledger.csv').text,
      bundle['games.csv'],
      bundle['players.csv'],
    ].map(rows);
    const orders = new Set<string>();
    for (const [index, user] of lesson.students.entries()) {
      const participant = await lesson.participant(user);
      const played = participant ? gainsOf(classroom, participant) : [];
      orders.add(played.map(({ table }) => table.mode).join());
      for (const { table, gain } of played) {
        expect(games.find((row) => row.game_id === table.id)).toMatchObject({
          mode: table.mode,
          position: String(table.position),
        });
        expect(players).toContainEqual(
          expect.objectContaining({ game_id: table.id, participant_id: participant?.person, gain_cents: String(gain) }),
        );
      }
      const bonus = Math.round(played.reduce((sum, { gain }) => sum + Math.max(0, gain), 0) / 3);
      expect(ledger[index]).toMatchObject({ pay_id: panelId(index), total: ((400 + bonus) / 100).toFixed(2) });
      if (bonus > 0)
        expect(lesson.host.file('prolific').text).toContain(`${panelId(index)},${(bonus / 100).toFixed(2)}\n`);
    }
    expect(orders.size).toBe(6);
    expect(Object.values(bundle).join()).not.toMatch(/b{20}|Student \d/);
  });
});

describe('privacy', () => {
  const COMMENTED = { ...ONE_GAME, closing: [{ kind: 'text', id: 'comment', text: 'Why?' }] };

  it('forgets a person’s name, id, words and roster row, while the games stay whole', async () => {
    const lesson = await Lesson.open(3, '', COMMENTED);
    const { host, rig } = lesson;
    const [user] = lesson.students;
    await lesson.list('Student 1\nStudent 2\nStudent 3');
    await host.press('Start');
    await lesson.playToPoll();
    await user.press('No AI');
    await user.fill('Write an answer', { words: '=My private words' });
    await lesson.playOut();
    const [before, person, { id }] = [await exported(host), await user.id(), await lesson.classroom()];
    expect(before['surveys.csv']).toContain("'=My private words");
    await user.type('/chips forget');
    await user.press('Yes, forget me');
    const after = await exported(host);
    for (const name of ['games.csv', 'players.csv', 'turns.csv', 'decisions.csv'])
      expect(after[name]).toBe(before[name]);
    const { store } = rig.world;
    const streams = await store.streams.list({});
    const kept = await Promise.all(
      streams.flatMap((each) => [store.streams.load(each.id), store.notes.list(each.id), store.receipts.list(each.id)]),
    );
    expect(JSON.stringify([kept, after])).not.toMatch(/private words|Student 1|student1/);
    expect(JSON.stringify(await store.notes.list(id))).toContain('Student 2');
    expect(await store.people.get([person])).toEqual([]);
  });

  it('lets the last host be forgotten only once the class has closed, and takes its list with them', async () => {
    const lesson = await Lesson.open(1);
    const { host, rig } = lesson;
    const cohost = rig.user('Cohost');
    await lesson.list('Student 1');
    await host.fill('Add a co-host', { user: 'cohost' });
    const forget = async (user: User) => (await user.type('/chips forget')) && user.press('Yes, forget me');
    expect(await forget(cohost)).toContain('Done');
    expect(await forget(host)).toContain('only host');
    await host.type('/chips class cancel');
    expect(await forget(host)).toContain('Done');
    expect(await rig.world.store.notes.list((await lesson.classroom()).id)).toEqual([]);
  });

  it.each(['on request', 'when its time is up'])(
    'deletes a class, its games and those who played nowhere else %s',
    async (when) => {
      const lesson = await Lesson.started(3, '', ONE_GAME);
      const { host, rig } = lesson;
      await lesson.playOut();
      const ids = await Promise.all(lesson.students.map((user) => user.id()));
      await lesson.students[0].type('/chips play pace=slow');
      if (when === 'on request') {
        await host.press('Delete class');
        await host.press('Yes, delete it');
      } else {
        await host.fill('Keep for…', { days: '2' });
        await rig.restart(47 * HOUR);
        expect(await rig.tables()).toHaveLength(2);
        await rig.restart(2 * HOUR);
      }
      expect(await rig.world.store.streams.list({})).toMatchObject([{ kind: 'table', classId: null }]);
      expect(await rig.world.store.people.get(ids)).toMatchObject([{ name: 'Student 1' }]);
    },
  );

  it('tells the class how long its results are kept, as the host last set it', async () => {
    const { rig, host } = await Lesson.open(0, 'workshop');
    await host.fill('Keep for…', { days: '7' });
    expect(rig.publicText).toContain('Results are kept for 7 days');
    await host.fill('Keep for…', { days: 'forever' });
    expect(rig.publicText).not.toContain('Results are kept');
  });

  it('keeps stats and the opt-in leaderboard to one server', async () => {
    const rig = await Rig.start();
    const [here, there, neighbour] = [rig.user('Alpha'), rig.user('Beta', { space: 'elsewhere' }), rig.user('Gamma')];
    for (let game = 0; game < 5; game += 1) {
      for (const user of [here, there, neighbour]) {
        await user.type('/chips play bots=2 level=medium assistant=bayesian');
        await user.type('/delegate game');
      }
      await rig.pass(MINUTE);
    }
    await there.type('/chips stats');
    await there.press('Join the leaderboard');
    expect(await here.type('/chips stats')).not.toMatch(/Beta|Gamma/);
    await neighbour.type('/chips stats');
    await neighbour.press('Join the leaderboard');
    expect(await here.type('/chips stats')).toContain('Gamma');
    expect(here.text).not.toContain('Beta');
  });
});
