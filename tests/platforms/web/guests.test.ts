import { once } from 'node:events';
import { describe, expect, it, onTestFinished } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../../src/base/time.js';
import { selectsOf } from '../../../src/chat/plain-text.js';
import { LIMITS } from '../../../src/platforms/web/limits.js';
import { CLOSED } from '../../../src/platforms/web/wire.js';
import { Rig, textOf } from '../../bot/rig.js';
import { keyOn } from '../../fakes/web/served.js';
import { codeOn, type Guest, HOST_KEY, WebRig } from './web-rig.js';

async function start(...options: ConstructorParameters<typeof WebRig>) {
  const rig = new WebRig(...options);
  await rig.boot();
  onTestFinished(() => rig.stop());
  return rig;
}

async function pick(host: Guest, name: string) {
  await host.press('Guests');
  const [select] = [...host.messages.values()].flatMap(({ card }) => selectsOf(card)).reverse();
  await host.click(select.id, select.choices.find(({ label }) => label === name).value);
}

async function startedClass(rig: WebRig, options = 'games=1 assistant=bayesian') {
  const opened = await rig.hostClass(options);
  const guests = [];
  for (const name of ['Ann', 'Ben', 'Cy']) guests.push(await rig.guest(opened.link, name));
  for (const guest of guests) await guest.answerAll();
  await opened.host.press('Start');
  return { ...opened, guests, proposer: guests.find((guest) => guest.find('Pass')) };
}

describe('guests of a chat', () => {
  it('have no button where the web server is off', async () => {
    const host = (await Rig.start()).user('Host');
    await host.type('/chips play');
    await host.type('/chips class open');
    expect([host.find('Let guests in'), host.find('Guests')]).toEqual([null, null]);
  });

  it('sit at a table once its opener lets them in, and are never mentioned in its channel', async () => {
    const rig = await start();
    const [opener, other] = [rig.user('Opal'), rig.user('Otto')];
    await opener.type('/chips play');
    await other.press('Join');
    expect(other.find('Let guests in')).toBeNull();
    expect(await other.click(opener.need('Let guests in'))).toContain('Only whoever opened');
    const code = codeOn(await opener.press('Let guests in'));
    expect([...opener.file('qr-code.png').bytes.subarray(1, 4)]).toEqual([...Buffer.from('PNG')]);
    const guest = await rig.guest(` ${code.toLowerCase().replace(' ', '-')} `, 'Gus');
    expect(guest.board.players.map(({ name }) => name).sort()).toEqual(['Opal', 'Otto', 'You']);
    expect(rig.publicText).toContain('Gus');
    expect(rig.publicMessages.flatMap(({ card }) => card.pings ?? []).sort()).toEqual(['opal', 'otto']);
    expect((await rig.stranger().ask('/enter', { code, name: 'Late' })).text).toContain('too late');
  });

  it('are kept out of a class until its host asks, then marked on the desk, and can be removed and locked out', async () => {
    const rig = await start();
    const host = rig.user('Hana');
    await host.type('/chips class open games=1');
    expect(await host.press('Guests')).toContain('The door is locked');
    const door = await host.press('Let guests in');
    const guest = await rig.guest(codeOn(door), 'Gus');
    await guest.answerAll();
    await host.press('Start');
    await rig.pass(MINUTE);
    expect(host.card('Pause')).toContain('Gus (guest)');
    await host.press('Guests');
    const { message } = host.need('Lock the door');
    const [{ id, choices }] = selectsOf(message.card);
    await host.click({ message, id }, choices[0].value);
    await host.press('Remove');
    await host.press('Lock the door');
    await rig.settle();
    expect([guest.board, guest.text]).toEqual([null, expect.stringContaining('taken you out')]);
    for (const code of [codeOn(door), keyOn({ text: door })])
      expect((await rig.stranger().ask('/enter', { code, name: 'Gus again' })).status).toBe(404);
  });
});

describe('homework in the browser', () => {
  it('takes a guest from the link to a game with the bots, which a restart brings back', async () => {
    const rig = await start();
    const host = await rig.arrive('/host', { key: HOST_KEY });
    const guest = await rig.guest(keyOn({ text: await host.say('/chips class homework') }), 'Ann');
    await guest.answerAll();
    await guest.press(/^(Play|Start) game 1/);
    await rig.pass(MINUTE);
    await rig.restart(HOUR);
    await guest.connect();
    expect(guest.board.players).toHaveLength(3);
    expect(guest.current.card.title).toMatch(/Your (offer|answer)/);
  });
});

describe('the door', () => {
  it('keeps a seat in an HttpOnly cookie, and stores and logs no token or key', async () => {
    const rig = await start();
    const { host, link, id } = await rig.hostClass();
    const key = keyOn({ text: await host.press('Projector') });
    const guest = rig.stranger();
    const { headers } = await guest.ask('/enter', { code: link, name: 'Ann' });
    expect(headers['set-cookie']).toEqual([
      expect.stringMatching(/^chiptable-seat=[0-9a-f]{64};.*HttpOnly; SameSite=Strict/),
    ]);
    expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';/);
    const [personId] = (await rig.services.classes.read(id)).participants.keys();
    const { passes } = rig.world.store;
    const kept = [...(await passes.list({ personId })), ...(await passes.list({ streamId: id }))];
    expect(kept.map(({ kind }) => kind).sort()).toEqual(['code', 'link', 'projector', 'seat']);
    for (const secret of [guest.cookies.get('chiptable-seat'), key, HOST_KEY])
      expect(JSON.stringify([kept, rig.logged, await rig.events(id)])).not.toContain(secret);
    guest.cookies.set('chiptable-seat', kept.find(({ kind }) => kind === 'seat').id);
    expect(await guest.connect()).toBe(401);
  });

  it('sets a Secure cookie that no other domain can plant, behind a TLS proxy', async () => {
    const rig = await start({ url: 'https://chips.example.org' });
    const proxied = { host: 'chips.example.org', origin: 'https://chips.example.org' };
    const { headers } = await rig.stranger().ask('/host', { key: HOST_KEY }, proxied);
    expect(headers['set-cookie']).toEqual(Array(2).fill(expect.stringMatching(/^__Host-chiptable-.*; Secure/)));
  });

  it('lets a code expire, and slows guessing without locking out the room’s link', async () => {
    const rig = await start();
    const { host, code, link } = await rig.hostClass();
    const look = async (tried: string) => (await rig.stranger().ask('/entrance', { code: tried })).status;
    const many = (tried: string) =>
      Promise.all(Array.from({ length: LIMITS.wrongCodeRate.burst * 1.5 }, () => look(tried)));
    expect(new Set(await many(code))).toEqual(new Set([200]));
    await rig.pass(12 * HOUR);
    expect(await look(code)).toBe(404);
    expect(await look(codeOn(await host.press('Guests')))).toBe(200);
    expect(new Set(await many('zzzzzz'))).toEqual(new Set([404, 429]));
    expect(await look(link)).toBe(200);
  });

  it('refuses a name that passes for the host, a bot or someone there, and keeps any other as text', async () => {
    const rig = await start();
    const { host, link } = await rig.hostClass();
    const enter = async (name: string) => (await rig.stranger().ask('/enter', { code: link, name })).status;
    expect((await Promise.all([enter('Ann Lee'), enter('ann  lee')])).sort()).toEqual([200, 422]);
    const refused = [
      'Host',
      'Нost',
      'h0st',
      'Bo\u200bt B',
      'Sam (host)',
      '🤖 Max',
      'You',
      'Аnn Lee',
      '',
      '\u3164',
      'x'.repeat(41),
    ];
    for (const name of refused) expect(await enter(name), name).toBe(422);
    const accepted = ['Anke de Bot', '李明', '<b>@everyone</b>', '=1+1'];
    for (const name of accepted) expect(await enter(name), name).toBe(200);
    const present = await host.press('Who is here');
    for (const name of accepted) expect(present).toContain(name);
  });
});

describe('a seat', () => {
  it('shows the same card and board in a second tab and after a restart, and takes a repeated move once', async () => {
    const rig = await start();
    const { proposer, host } = await startedClass(rig);
    const before = { ref: proposer.current.ref, board: proposer.board, title: proposer.current.card.title };
    const twin = proposer.twin();
    await twin.connect();
    expect([...twin.messages.values()]).toEqual([...proposer.messages.values()]);
    await rig.restart(5 * SECOND);
    for (const tab of [proposer, host]) await tab.connect();
    expect({ ref: proposer.current.ref, board: proposer.board, title: proposer.current.card.title }).toEqual(before);
    expect(host.current.card.title).toContain('Host’s desk');
    const pass = { type: 'click', ...proposer.need('Pass') } as const;
    await Promise.all([proposer.send(pass), proposer.send(pass)]);
    expect((await rig.table()).game.turns).toHaveLength(1);
    const addTime = { type: 'submit', ...host.need('Add time'), answers: { minutes: '1' } } as const;
    for (const _ of [1, 2]) await host.send(addTime, 'same');
    expect(host.text.match(/Added 1 minute/g)).toHaveLength(1);
  });

  it('moves to another device once, and leaves the first', async () => {
    const rig = await start();
    const { proposer } = await startedClass(rig);
    const code = codeOn(await proposer.click('g:move'));
    const closed = once(proposer, 'closed');
    const moved = await rig.guest(code, '');
    expect(await closed).toEqual([CLOSED.signedOut]);
    expect([await proposer.connect(), (await rig.stranger().ask('/enter', { code, name: '' })).status]).toEqual([
      401, 404,
    ]);
    await moved.press('Pass');
    expect((await rig.table()).game.turns).toHaveLength(1);
  });

  it('is given back by its host, unless that would open another host’s class', async () => {
    const rig = await start();
    const { host, link } = await rig.hostClass();
    const other = await rig.hostClass();
    await rig.guest(link, 'Ann');
    await other.host.ask('/enter', { code: link, name: '' });
    await pick(host, 'Ann');
    const found = await rig.guest(codeOn(await host.press('Give back their seat')), '');
    expect(JSON.parse((await found.ask('/session')).text)).toMatchObject({ name: 'Ann', mayHost: false });
    await pick(host, 'Host');
    expect(await host.press('Give back their seat')).toContain('You can’t give this seat back');
  });

  it('is erased when its guest asks, and with their class', async () => {
    const rig = await start();
    const { host, link, id } = await rig.hostClass();
    const [ann, ben] = [await rig.guest(link, 'Ann'), await rig.guest(link, 'Ben')];
    const people = [...(await rig.services.classes.read(id)).participants.keys()];
    await ben.say('/chips play bots=2');
    await ann.click('p:forget');
    expect((await rig.world.store.people.get(people)).map(({ name }) => name)).toEqual(['Ben']);
    await host.click(`c:${id}:delete!`);
    expect(await rig.world.store.people.get(people)).toEqual([]);
    expect([ann.isOpen, ben.isOpen, await ann.connect(), await ben.connect()]).toEqual([false, false, 401, 401]);
  });
});

describe('the limits', () => {
  it('include the page’s own weight, which one careless import can make four times as much', async () => {
    const guest = (await start()).stranger();
    const files = ['/', '/main.js', '/main.css', '/icon.svg'];
    const sent = await Promise.all(files.map((path) => guest.ask(path, undefined, { 'accept-encoding': 'gzip' })));
    expect(sent.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
    expect(sent.reduce((sum, { bytes }) => sum + bytes.length, 0)).toBeLessThan(75_000);
  });

  it('close a socket that sends too much, too large or nonsense, and no other', async () => {
    const rig = await start();
    const { host, link } = await rig.hostClass();
    const floods = [[' '.repeat(LIMITS.messageBytes + 1)], ['{"type":"click"}'], Array(300).fill('{"type":"ping"}')];
    const codes = [];
    for (const [index, flood] of floods.entries()) {
      const guest = await rig.guest(link, `Guest ${index}`);
      for (const frame of flood) guest.socket.send(frame);
      codes.push(...(await once(guest, 'closed')));
    }
    expect(codes).toEqual([1009, 1008, 1008]);
    expect(await host.press('Who is here')).toContain('3 people');
  });

  it('close a seat’s oldest tab for a new one, and refuse a large upload', async () => {
    const rig = await start();
    const { host } = await rig.hostClass();
    const closed = once(host, 'closed');
    for (let tab = 0; tab < LIMITS.socketsPerSeat; tab += 1) await host.twin().connect();
    expect(await closed).toEqual([CLOSED.tooManyTabs]);
    expect((await host.ask('/upload', {}, { 'content-length': String(LIMITS.uploadBytes + 1) })).status).toBe(413);
  });
});

describe('the projector', () => {
  it('shows the code and the count, then each table’s progress with no name, then the debrief', async () => {
    const rig = await start();
    const { host, guests, code, proposer } = await startedClass(rig);
    const screen = rig.stranger();
    await screen.ask('/projector', { key: keyOn({ text: await host.press('Projector') }) });
    const look = async () => {
      const twin = screen.twin();
      const [[frame]] = await Promise.all([once(twin, 'frame'), twin.connect('/projector/socket')]);
      twin.close();
      expect(frame).not.toMatch(/Ann|Ben|\$|Advisor|Coach|Delegate/);
      return JSON.parse(frame).projection;
    };
    await proposer.press('Pass');
    expect(await look()).toMatchObject({
      joined: '3 people joined',
      invitation: { code },
      tables: [{ name: 'Table 1', progress: 'Game 1 of 1 · turn 2', done: 1, total: 9 }],
      hasDebrief: false,
    });
    for (let turn = 1; turn < 9; turn += 1)
      await guests.find(({ current }) => textOf(current.card).includes('Your offer')).press('Pass');
    for (const guest of guests) {
      expect((await screen.ask('/projector/debrief')).status).toBe(404);
      await guest.answerAll();
    }
    expect(await look()).toMatchObject({ hasDebrief: true, invitation: null });
    const { text, headers } = await screen.ask('/projector/debrief');
    expect([text, headers['content-security-policy']]).toEqual([
      expect.stringContaining('class="slide"'),
      expect.stringContaining('sandbox'),
    ]);
    expect(text).not.toMatch(/\bAnn\b/);
  });
});
