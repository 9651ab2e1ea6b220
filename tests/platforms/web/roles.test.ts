/** Every route, and every message that names a class or a table, tried as every role. */
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ROUTES } from '../../../src/platforms/web/routes/index.js';
import { DESK_VERBS } from '../../../src/screens/class/desk-actions.js';
import { keyOn } from '../../fakes/web/served.js';
import { Tab } from '../../fakes/web/tab.js';
import { type Guest, WebRig } from './web-rig.js';

const ROLES = ['stranger', 'guest', 'other guest', 'projector', 'host', 'other host'] as const;
type Role = (typeof ROLES)[number];
const SEATED: Role[] = ['guest', 'other guest', 'host', 'other host'];
const ALL = [...ROLES];

/** Who gets past each route's check of who is asking. Anyone else gets 401, 403 or 404. */
const ALLOWED: Record<string, Role[]> = {
  'GET /': ALL,
  'GET /projector': ALL,
  'GET /main.js': ALL,
  'GET /main.css': ALL,
  'GET /icon.svg': ALL,
  'GET /rehearsal': ALL,
  'POST /rehearsal': [],
  'GET /session': ALL,
  'POST /seat': SEATED,
  // These five are tried with a wrong key or code, which no role makes right.
  'POST /host': [],
  'POST /entrance': [],
  'POST /enter': [],
  'POST /study': [],
  'POST /projector': [],
  'GET /socket': SEATED,
  // Tried on the host's QR code.
  'GET /files/:ref/:index': ['host'],
  'POST /upload': ['host', 'other host'],
  'GET /projector/session': ['projector'],
  'GET /projector/socket': ['projector'],
  // Not even the projector, while the class is playing.
  'GET /projector/debrief': [],
  'POST /sign-out': SEATED,
};

describe('the table of roles', () => {
  const rig = new WebRig();
  let as: Record<Role, Guest>;
  let ids: { classroom: string; table: string; guest: string };
  let file: string;

  const stored = async () => {
    const { streams, passes, notes } = rig.world.store;
    const heads = await streams.list({});
    return Promise.all(
      heads.map(async ({ id, version }) => [id, version, await passes.list({ streamId: id }), await notes.list(id)]),
    );
  };

  beforeAll(async () => {
    await rig.boot();
    const [ours, theirs] = [await rig.hostClass('games=1 assistant=bayesian'), await rig.hostClass()];
    file = [...ours.host.messages.values()].flatMap(({ files }) => files)[0].url;
    const guests = [];
    for (const name of ['Ann', 'Ben', 'Cy', 'Di', 'Ed', 'Flo']) guests.push(await rig.guest(ours.link, name));
    for (const guest of guests) await guest.answerAll();
    const projector = rig.stranger();
    await projector.ask('/projector', { key: keyOn({ text: await ours.host.press('Projector') }) });
    await ours.host.press('Start');
    const [guest] = guests;
    const other = guests.find(({ board }) => board.table !== guest.board.table);
    as = {
      stranger: rig.stranger(),
      guest,
      'other guest': other,
      projector,
      host: ours.host,
      'other host': theirs.host,
    };
    const [person] = (await rig.services.classes.read(ours.id)).participants.keys();
    ids = { classroom: ours.id, table: guest.board.table, guest: person };
  });
  afterAll(() => rig.stop());

  async function tryRoute(name: string, tab: Tab, headers = {}) {
    const [method, pattern] = name.split(' ');
    const path = pattern.startsWith('/files') ? file : pattern;
    if (!path.endsWith('socket')) {
      const body = method === 'POST' ? { key: 'wrong', code: 'wrong', name: 'Eve' } : undefined;
      return (await tab.ask(path, body, headers)).status;
    }
    const twin = tab.twin();
    return twin.connect(path, headers).finally(() => twin.close());
  }

  it('lists every route', () => {
    expect(ROUTES.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(Object.keys(ALLOWED).sort());
  });

  it('refuses every route under another host name, and every POST and socket from another origin', async () => {
    for (const name of Object.keys(ALLOWED)) {
      const tab = name.includes('/projector/') ? as.projector : as.host;
      expect(await tryRoute(name, tab, { host: 'elsewhere.example' }), name).toBe(403);
      if (name.startsWith('GET') && !name.endsWith('socket')) continue;
      for (const origin of ['http://elsewhere.example', 'null', ''])
        expect(await tryRoute(name, tab, { origin }), name).toBe(403);
    }
  });

  it.each(['guest', 'other guest', 'other host'] as const)(
    'keeps the desk and the door from the %s',
    async (role) => {
      const { classroom, guest } = ids;
      const buttons = [
        ...[...DESK_VERBS, `readmit:${guest}`].map((verb) => `c:${classroom}:${verb}`),
        ...['open', 'lock', 'projector', 'pick', 'find'].map((verb) => `g:${verb}:${classroom}`),
        ...['remove', 'seat'].map((verb) => `g:${verb}:${classroom}:${guest}`),
      ];
      const before = await stored();
      for (const id of buttons) {
        const reply = await as[role].request({ type: 'submit', ref: null, id, answers: { name: 'Ann', minutes: '1' } });
        expect(reply, id).toMatch(/^(Only a host of this class can do that|That class no longer exists)\.$/);
      }
      await as[role].click(`c:${classroom}:remove`);
      expect(as[role].form.people).toEqual([]);
      expect(await stored()).toEqual(before);
    },
    60_000,
  );

  it('gives the host the desk, with the class’s people to pick from', async () => {
    await as.host.press('Remove someone');
    expect(as.host.form.people.map(({ label }) => label)).toEqual(['Ann', 'Ben', 'Cy', 'Di', 'Ed', 'Flo']);
  });

  it.each(['other guest', 'host', 'other host'] as const)('keeps a table from the %s', async (role) => {
    const before = await stored();
    const nowhere = await as[role].click('t:tnosuchtable:show');
    for (const verb of ['join', 'show', 'rules', 'review', 'leave', 'advise:0', 'game:0', 'send:0:pass'])
      expect(await as[role].click(`t:${ids.table}:${verb}`), verb).toBe(nowhere);
    expect(await as[role].click(`g:open:${ids.table}`)).toContain('Only whoever opened');
    expect(await stored()).toEqual(before);
  });

  it('lets nobody join by knowing a class’s id, or open one without the host link', async () => {
    const before = await stored();
    expect(await as['other host'].click(`c:${ids.classroom}:join`)).toBe('That class no longer exists.');
    const forged = as.guest.twin();
    forged.cookies.set('chiptable-host', as.host.cookies.get('chiptable-host'));
    expect(JSON.parse((await forged.ask('/session')).text).mayHost).toBe(false);
    expect(await as.guest.say('/chips class open')).toContain('Only some people may host');
    expect(await stored()).toEqual(before);
  });

  it('never edits a card into another reader’s page, whatever message a click names', async () => {
    const { host, 'other host': other } = as;
    const before = [...other.messages.values()];
    await host.request({ type: 'click', ref: other.need('Start').ref, id: host.need('Pause').id });
    expect(host.find('Resume')).not.toBeNull();
    expect([...other.messages.values()]).toEqual(before);
  });

  it('holds for every route, none of which changes a game', async () => {
    const before = await stored();
    // The earlier tests have spent each seat's allowance.
    await rig.restart();
    await as.host.connect();
    await as.host.press('Guests');
    file = [...as.host.messages.values()].flatMap(({ files }) => files)[0].url;
    const passed: Record<string, Role[]> = {};
    for (const name of Object.keys(ALLOWED)) {
      const statuses = await Promise.all(ROLES.map((role) => tryRoute(name, as[role])));
      expect(Math.max(...statuses), name).toBeLessThan(429);
      passed[name] = ROLES.filter((_, index) => ![401, 403, 404].includes(statuses[index]));
    }
    expect(passed).toEqual(ALLOWED);
    expect((await stored()).map(([id, , ...rest]) => [id, rest])).toEqual(before.map(([id, , ...rest]) => [id, rest]));
    expect(await new Tab(rig.web.port).connect()).toBe(401);
  });
});
