import { describe, expect, it, onTestFinished } from 'vitest';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { attemptRecord, attemptsOf } from '../../../src/bot/context/practice.js';
import { selectsOf } from '../../../src/chat/plain-text.js';
import { mistakeKey, puzzleButtonId } from '../../../src/screens/ids/practice-ids.js';
import { tableButtonId } from '../../../src/screens/ids/table-ids.js';
import { seatOf } from '../../../src/table/state.js';
import type { User } from '../../bot/rig.js';
import { codeOn, type Guest, HOST_KEY, WebRig } from './web-rig.js';

async function start() {
  const rig = new WebRig({ walkIns: true });
  await rig.boot();
  onTestFinished(() => rig.stop());
  return rig;
}

async function enter(rig: WebRig, guest: Guest, code: string, name = '') {
  expect((await guest.ask('/enter', { code, name })).status).toBe(200);
  await rig.settle();
}

/** A chat user's table with one bot, which deals as soon as a guest comes in. */
async function openTable(rig: WebRig, bots = 1) {
  const opener = rig.user('Opal');
  await opener.type(`/chips play bots=${bots} mode=none`);
  return { opener, code: codeOn(await opener.press('Let guests in')) };
}

async function playOut(rig: WebRig, opener: User, guest?: Guest) {
  for (let guard = 0; (await rig.table()).end === null; guard += 1) {
    if (guard > 200) throw new Error('The game does not end.');
    await opener.idleMove();
    const label = ['Pass', 'Decline'].find((each) => guest?.find(each));
    if (label) await guest.press(label);
    await rig.pass(2 * SECOND);
  }
}

async function seatCode(host: Guest) {
  await host.press('Guests');
  const [select] = [...host.messages.values()].flatMap(({ card }) => selectsOf(card)).reverse();
  await host.click(select.id, select.choices[0].value);
  return codeOn(await host.press('Give back their seat'));
}

async function removeOnlyGuest(opener: User) {
  await opener.press('Let guests in');
  const { message } = opener.need('Lock the door');
  const [{ id, choices }] = selectsOf(message.card);
  await opener.click({ message, id }, choices[0].value);
  return opener.need('Remove');
}

describe('a seat that its host gives back', () => {
  async function guestWithAPast() {
    const rig = await start();
    const { opener, code } = await openTable(rig);
    const ann = await rig.guest(code, 'Ann');
    await playOut(rig, opener, ann);
    const { host, link, id } = await rig.hostClass();
    await enter(rig, ann, link, 'Ann');
    const [person] = (await rig.services.classes.read(id)).participants.keys();
    const attempt = { puzzle: 'z1', theme: 'size', at: rig.clock.now(), grade: 'best', loss: 0, solved: true } as const;
    await rig.world.store.practice.save(attemptRecord(person, attempt, null));
    return { rig, ann, host, person, table: (await rig.table()).id };
  }

  it('opens the class, and none of the guest’s other games or practice', async () => {
    const { rig, host, person, table } = await guestWithAPast();
    const taker = await rig.guest(await seatCode(host), '');
    await rig.settle();
    expect(taker.find('Got it') ?? taker.find('I agree')).not.toBeNull();
    for (const command of ['review', 'stats', 'practice theme=mistakes']) await taker.say(`/chips ${command}`);
    for (const verb of ['show', 'review', 'more', 'rematch'] as const) await taker.click(tableButtonId(table, verb));
    for (let turn = 0; turn < 9; turn += 1) await taker.click(puzzleButtonId(mistakeKey(table, turn), 'open'));
    expect(taker.text).not.toMatch(/Opal|Game over|Your review|Your stats|Retry/);
    expect(await attemptsOf(rig.world.store, person)).toEqual([]);
    expect(await rig.tables()).toHaveLength(1);
  });

  it('is not taken if the guest has begun another game since the code was made', async () => {
    const rig = await start();
    const { host, link } = await rig.hostClass();
    const ann = await rig.guest(link, 'Ann');
    const code = await seatCode(host);
    await enter(rig, ann, (await openTable(rig)).code);
    expect((await rig.stranger().ask('/enter', { code, name: '' })).status).toBe(404);
    expect(ann.isOpen).toBe(true);
  });

  it('keeps its past when the guest moves it themselves', async () => {
    const { rig, ann, table } = await guestWithAPast();
    const moved = await rig.guest(codeOn(await ann.click('g:move')), '');
    expect(await moved.click(tableButtonId(table, 'show'))).toContain('Opal');
  });
});

describe('someone who walked in with no name', () => {
  it('is asked for one before friends are let in', async () => {
    const rig = await start();
    const walker = await rig.arrive('/seat', {});
    await walker.say('/chips play');
    const button = walker.need('Let guests in');
    expect(codeOn(await walker.press('Let guests in'))).toBeUndefined();
    const named = (name: string) => walker.request({ type: 'submit', ...button, answers: { name } });
    expect(await named('Player')).toContain('Please use another');
    const code = codeOn(await named('Wanda'));
    expect(JSON.stringify(walker.board)).toContain('Wanda');
    expect((await rig.stranger().ask('/entrance', { code })).text).toContain('A game with Wanda');
    expect(codeOn(await walker.press('Let guests in'))).toBe(code);
  });

  it('is asked at a door even while they host a class', async () => {
    const rig = await start();
    const walker = await rig.arrive('/seat', {});
    await walker.ask('/host', { key: HOST_KEY });
    walker.close();
    await walker.connect();
    expect(await walker.say('/chips class open')).toContain('with the code');
    const { code } = await openTable(rig);
    expect(JSON.parse((await walker.ask('/entrance', { code })).text).asksName).toBe(true);
  });
});

describe('a guest at a casual table', () => {
  it('who is erased with their class leaves their seat to a stand-in at once', async () => {
    const rig = await start();
    const { host, link, id } = await rig.hostClass();
    const ann = await rig.guest(link, 'Ann');
    const [person] = (await rig.services.classes.read(id)).participants.keys();
    const { opener, code } = await openTable(rig);
    await enter(rig, ann, code);
    await host.click(`c:${id}:delete!`);
    const { game } = await rig.table();
    expect(game.chairs[seatOf(game, person)].away).toBe('left');
    await playOut(rig, opener);
    expect((await rig.table()).game.decisions.filter(({ made }) => made?.actor === 'timeout')).toEqual([]);
  });

  it('who is removed in mid-game is replaced by a stand-in, and gets no rematch', async () => {
    const rig = await start();
    const { opener, code } = await openTable(rig, 0);
    const gus = await rig.guest(code, 'Gus');
    const remove = await removeOnlyGuest(opener);
    await opener.press(/bots/i);
    expect(await opener.click(remove)).toContain('A stand-in');
    await rig.settle();
    expect([gus.board, gus.text]).toEqual([null, expect.stringContaining('taken you out')]);
    await playOut(rig, opener);
    const { id } = await rig.table();
    expect(await gus.click(tableButtonId(id, 'rematch'))).toContain('taken you out');
    expect(await rig.tables()).toHaveLength(1);
  });

  it('who is removed from a rematch’s lobby cannot come back by Rematch', async () => {
    const rig = await start();
    const { opener, code } = await openTable(rig, 0);
    const gus = await rig.guest(code, 'Gus');
    const otto = rig.user('Otto');
    await otto.press('Join');
    await otto.type('/chips leave');
    await playOut(rig, opener, gus);
    await opener.press('Rematch');
    const rematch = gus.need('Rematch').id;
    await gus.click(rematch);
    await opener.click(await removeOnlyGuest(opener));
    await rig.pass(MINUTE);
    expect(await gus.click(rematch)).toContain('taken you out');
    expect((await rig.tables()).at(-1).lobby).toHaveLength(1);
  });
});
