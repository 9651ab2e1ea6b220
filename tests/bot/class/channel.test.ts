import { describe, expect, it } from 'vitest';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { ChatError } from '../../../src/chat/port.js';
import { CALL_PINGS } from '../../../src/screens/class/channel.js';
import { pendingDecisions } from '../../../src/table/state.js';
import { textOf } from '../rig.js';
import { Lesson } from './class-rig.js';

const BRIEF = { quiz: [], survey: [], ratings: [] };
/** Under aliases a table has no thread of its own to call its players in. */
const ALIASED = { ...BRIEF, aliases: true };

async function clocks({ rig }: Lesson) {
  return (await rig.tables()).flatMap(pendingDecisions).map(({ delivery }) => delivery?.route ?? 'not started');
}

function lobbies({ rig }: Lesson) {
  return rig.publicMessages.filter(({ card }) => /\d+ (person|people) joined/.test(textOf(card)));
}

describe('a class that cannot reach its players in private', () => {
  it('mentions everyone who is present, and starts no clock until that has gone out', async () => {
    const lesson = await Lesson.open(CALL_PINGS + 2, '', ALIASED);
    const { rig, host, students } = lesson;
    await students[0].press('Leave');
    rig.chat.refuse = (to) => (to.kind === 'place' ? 'retry' : 'gone');
    await host.type('/chips class start');
    await rig.pass(2 * MINUTE);
    expect(new Set(await clocks(lesson))).toEqual(new Set(['not started']));

    rig.chat.refuse = (to) => (to.kind === 'place' ? null : 'gone');
    await rig.pass(65 * SECOND);
    const pings = rig.publicMessages.flatMap(({ card }) => (card.pings ? [card.pings] : []));
    expect(pings.map((each) => each.length)).toEqual([CALL_PINGS - 1, 2]);
    expect(pings.flat()).toEqual(students.slice(1).map(({ sender }) => sender.userId));
    expect(new Set(await clocks(lesson))).toEqual(new Set(['beacon']));
  });

  it('starts the clocks all the same if the channel refuses the call', async () => {
    const lesson = await Lesson.open(3, '', ALIASED);
    lesson.rig.chat.refuse = () => 'forbidden';
    await lesson.host.type('/chips class start');
    await lesson.rig.pass(5 * SECOND);
    expect(await clocks(lesson)).toEqual(['none']);
  });
});

describe('a class’s lobby', () => {
  it('is posted again if it was deleted, once the host asks for the desk', async () => {
    const lesson = await Lesson.open(1, '', BRIEF);
    const { chat } = lesson.rig;
    const [{ ref }] = lobbies(lesson);
    const edit = chat.edit.bind(chat);
    chat.edit = (at, outgoing) => (at === ref ? Promise.reject(new ChatError('gone', 'Deleted.')) : edit(at, outgoing));
    await lesson.host.type('/chips class status');
    await lesson.arrive();
    expect(lobbies(lesson).map(({ card }) => /\d+ \w+ joined/.exec(textOf(card))[0])).toEqual([
      '1 person joined',
      '2 people joined',
    ]);
  });

  it('does not end the class when it cannot be posted again', async () => {
    const lesson = await Lesson.open(3, '', BRIEF);
    const { chat } = lesson.rig;
    chat.edit = () => Promise.reject(new ChatError('forbidden', 'Removed.'));
    chat.refuse = (to) => (to.kind === 'place' ? 'forbidden' : null);
    await lesson.host.type('/chips class start');
    await lesson.rig.pass(5 * SECOND);
    expect(await lesson.classroom()).toMatchObject({ end: null, start: expect.any(Object) });
  });

  it('does not count someone who left before playing', async () => {
    const lesson = await Lesson.open(3, '', BRIEF);
    await lesson.students[0].press('Leave');
    expect(textOf(lobbies(lesson)[0].card)).toContain('2 people joined');
  });
});

it('gives every player in a class their values and alias, the first proposer too', async () => {
  const { students } = await Lesson.started(3, '', { ...ALIASED, modes: ['coach'] });
  for (const { text } of students) expect(text).toMatch(/Your private values[\s\S]*You are \w+\./);
});
