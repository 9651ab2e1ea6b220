import { describe, expect, it, vi } from 'vitest';
import { HOUR, SECOND } from '../../../src/base/time.js';
import { upcastClassEvent } from '../../../src/bot/context/upcast.js';
import { selectsOf } from '../../../src/chat/plain-text.js';
import { RosterIndex } from '../../../src/roster/roster-index.js';
import { isPlaying } from '../../../src/table/state.js';
import type { User } from '../rig.js';
import { answerAll, Lesson } from './class-rig.js';

const ONE_GAME = { quiz: [], survey: [], ratings: [], modes: ['all'] };
const LIST = 'Name,Email\nMara Quill,mq@example.edu\nTobin Fenwick,tf@example.edu\nInes Ostrow,io@example.edu';

async function classOf(...names: string[]) {
  const lesson = await Lesson.open(0, '', ONE_GAME);
  await lesson.list(LIST);
  for (const name of names) await answerAll(await lesson.arrive(lesson.rig.user(name)));
  return lesson;
}

const renamed = ({ rig }: Lesson, user: User, name: string) => rig.user(name, { userId: user.sender.userId });
const rowOf = async (lesson: Lesson, user: User) => (await lesson.participant(user))?.listing?.row;
const stored = async (lesson: Lesson) =>
  JSON.stringify(await lesson.rig.world.store.notes.list((await lesson.classroom()).id));
const forget = async (user: User) => (await user.type('/chips forget')) && user.press('Yes, forget me');
const claim = (user: User, entry: string) => user.fill('Find me on the class list', { entry });

/** Picks from the newest menu with this placeholder. Gives the card as it then stands. */
async function choose(user: User, placeholder: string, label: string) {
  const menus = user.inbox.flatMap((message) => selectsOf(message.card).map((select) => ({ message, select })));
  const { message, select } = menus.findLast((each) => each.select.placeholder.includes(placeholder));
  const reply = await user.click(
    { message, id: select.id },
    select.choices.find((each) => each.label.includes(label)).value,
  );
  return reply || user.last;
}

describe('an uploaded class list', () => {
  it('is shown as it was understood, and stored only when the host saves it', async () => {
    const lesson = await Lesson.open(0);
    const { host } = lesson;
    const shown = await host.fill('Class list', {
      list: 'Spring\nZuname;Vorname;Note\nQuill;Mara;1,7\nFenwick;Tobin;2,0',
    });
    expect(shown).toMatch(
      /2 people.*\nMara Quill\nTobin Fenwick\n.*Vorname\n.*Zuname\nNot kept: Note\n.*UTF-8.*\n.*line 1/,
    );
    expect(await stored(lesson)).toBe('[]');
    const save = host.need('Save list');
    expect(await host.click(save)).toContain('0 of the 2');
    expect(await host.click(save)).toContain('is saved');
    expect(await stored(lesson)).toMatch(/Mara Quill/);
    expect(await stored(lesson)).not.toContain('1,7');
  });

  it('asks where it is ambiguous, and saves what the corrected card shows', async () => {
    const lesson = await Lesson.open(0);
    const { host } = lesson;
    expect(await host.fill('Class list', { list: 'Quill,Mara,0731001\nFenwick,Tobin,0731002' })).toContain(
      'cannot tell',
    );
    expect(host.find('Save list')).toBeFalsy();
    expect(await choose(host, 'the name', 'First name Mara, surname Quill')).toContain('Mara Quill · 0731001');
    const older = host.need('Save list');
    expect(await choose(host, 'the ID', 'none')).toContain('Mara Quill\n');
    expect(await host.click(older)).toContain('no longer hold');
    await host.press('Save list');
    expect(await stored(lesson)).not.toContain('0731001');
  });

  it('can be read again in another encoding, and discarded, by its host alone', async () => {
    const lesson = await Lesson.open(1);
    const { host } = lesson;
    await host.fill('Class list', {}, { file: { name: 'class.csv', text: 'Zoë Exemple' } });
    expect(await choose(host, 'Accents', 'Windows-1252')).toContain('ZoÃ« Exemple');
    expect(await lesson.students[0].click(host.need('Save list'))).toContain('Only a host');
    await host.press('Discard');
    expect([host.last, await stored(lesson)]).toEqual([expect.stringContaining('Nothing was stored'), '[]']);
  });

  it('is read and indexed once, however many join', async () => {
    const lesson = await Lesson.open(0);
    await lesson.list(Array.from({ length: 1200 }, (_, at) => `student${at}@example.edu`).join('\n'));
    const [get, indexMore] = [
      vi.spyOn(lesson.rig.world.store.notes, 'get'),
      vi.spyOn(RosterIndex.prototype, 'indexMore'),
    ];
    for (const at of [7, 1100, 3])
      expect(await rowOf(lesson, await lesson.arrive(lesson.rig.user(`student${at}`)))).toBe(at);
    const [reads, indexes] = [
      get.mock.calls.filter(([, key]) => key.startsWith('roster')),
      new Set(indexMore.mock.contexts),
    ];
    indexMore.mockRestore();
    expect([reads.length, indexes.size]).toEqual([0, 1]);
  });
});

describe('a match', () => {
  it('outlasts a rename, a restart, a namesake and a new list', async () => {
    const lesson = await classOf('Mara Quill');
    const mara = renamed(lesson, lesson.students[0], 'Tobin Fenwick');
    await mara.press('Join');
    await lesson.rig.restart();
    const impostor = await lesson.arrive(lesson.rig.user('Quill, Mara', { userId: 'impostor' }));
    expect([await rowOf(lesson, mara), await rowOf(lesson, impostor)]).toEqual([0, null]);
    await lesson.host.type('/chips class status');
    await lesson.list('Name\nTobin Fenwick\nInes Ostrow\nMara Quill');
    expect([await rowOf(lesson, mara), await rowOf(lesson, impostor)]).toEqual([2, null]);
  });

  it('is made late for someone whose real name comes late', async () => {
    const lesson = await classOf('someone');
    await renamed(lesson, lesson.students[0], 'Ines Ostrow').press('Join');
    expect(await lesson.host.press('Who is here')).toContain('1 of the 3');
    expect(await rowOf(lesson, lesson.students[0])).toBe(2);
  });

  it('that differs from the display name is shown to the host, who can undo or confirm it', async () => {
    const lesson = await classOf('Joker', 'chipfan', 'Ines');
    const [joker, fan, ines] = lesson.students;
    for (const [user, entry] of [
      [joker, 'Mara Quill'],
      [fan, 'tf@example.edu'],
      [ines, 'Ines Ostrow'],
    ] as const)
      await claim(user, entry);
    expect(await lesson.host.press('Who is here')).toContain('(2): Joker as Mara Quill and chipfan as Tobin Fenwick');
    const mara = await lesson.arrive(lesson.rig.user('Mara Quill'));
    await choose(lesson.host, 'Undo', 'Joker');
    expect(await choose(lesson.host, 'Confirm', 'chipfan')).not.toContain('Claims');
    expect(await Promise.all([joker, fan, mara].map((user) => rowOf(lesson, user)))).toEqual([null, 1, 0]);
  });

  it('that the first release stored is kept, and a claim of then is judged by today’s name', () => {
    const old = { type: 'listed', at: 0, person: 'p', row: 4 };
    expect([true, false].map((claimed) => upcastClassEvent({ ...old, claimed }))).toMatchObject([
      { row: 4, doubtful: null },
      { row: 4, doubtful: false },
    ]);
  });
});

describe('/chips forget', () => {
  it('erases the rows of two students who ask at once, though one has a new name', async () => {
    const lesson = await classOf('Mara Quill', 'Tobin Fenwick');
    const leavers = [renamed(lesson, lesson.students[0], 'Ines Ostrow'), lesson.students[1]];
    await leavers[0].press('Join');
    await Promise.all(leavers.map(forget));
    expect(await stored(lesson)).not.toMatch(/Mara|mq@|Tobin|tf@|maraquill/);
    expect(await stored(lesson)).toContain('Ines Ostrow');
  });

  it.each([
    ['Keep', true],
    ['Erase', false],
  ])('leaves a row that was only claimed to the host, who can %s it', async (verb, stays) => {
    const lesson = await classOf('Joker');
    await claim(lesson.students[0], 'Mara Quill');
    expect(await forget(lesson.students[0])).toContain('until the host erases it');
    expect(await lesson.host.press('Who is here')).toMatch(/0 of the 3.*asked to be erased \(1\): Mara Quill/s);
    expect(await choose(lesson.host, verb, 'Mara Quill')).not.toContain('asked to be erased');
    expect((await stored(lesson)).includes('mq@example.edu')).toBe(stays);
  });

  it('erases no classmate whose name is taken for the purpose, by a rename or by joining again', async () => {
    const lesson = await classOf('Joker', 'Tobin Fenwick');
    const [joker, tobin] = lesson.students;
    await forget(renamed(lesson, joker, 'Mara Quill'));
    await forget(tobin);
    await forget(await lesson.arrive(renamed(lesson, tobin, 'Ines Ostrow')));
    expect((await stored(lesson)).match(/\w+@/g)).toEqual(['mq@', 'mq@', 'io@', 'io@']);
    expect(await rowOf(lesson, await lesson.arrive(lesson.rig.user('Ines Ostrow')))).toBe(2);
  });

  it('lets no removed student back in, and keeps no name or account id to do so', async () => {
    const lesson = await classOf('Mara Quill');
    const [mara] = lesson.students;
    const [person, { userId }] = [await mara.id(), mara.sender];
    await lesson.host.fill('Remove someone', { user: userId });
    await forget(mara);
    expect(await mara.press('Join')).toContain('taken you out');
    expect(await stored(lesson)).not.toMatch(new RegExp(`Mara|${userId}|${person}`));
    expect(await lesson.rig.world.store.people.find(mara.sender.platform, userId)).toEqual([]);
  });

  it('makes no former player a host, or a player again', async () => {
    const lesson = await Lesson.started(3, '', ONE_GAME);
    const [player] = lesson.students;
    await forget(player);
    expect(await lesson.host.fill('Add a co-host', { user: player.sender.userId })).toContain('cannot become a host');
    expect(await player.press('Join')).toContain('cannot join it again');
  });
});

it('takes a readmitted student out of the casual game that they had begun', async () => {
  const lesson = await Lesson.started(3, '', { ...ONE_GAME, offerSeconds: HOUR / SECOND / 6 });
  const [student] = lesson.students;
  const person = await student.id();
  const playing = async () =>
    (await lesson.rig.tables())
      .filter((table) => table.end === null && isPlaying(table, person))
      .map(({ kind }) => kind);
  await lesson.host.fill('Remove someone', { user: student.sender.userId });
  await student.type('/chips play bots=2');
  expect(await playing()).toEqual(['casual']);
  await lesson.host.press('Let them back');
  expect(await playing()).toEqual(['class']);
});
