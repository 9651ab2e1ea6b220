import { describe, expect, it } from 'vitest';
import { seeded } from '../../../src/base/random.js';
import { HOUR, MINUTE, SECOND } from '../../../src/base/time.js';
import { amountOf } from '../../../src/game/chips.js';
import { STANDARD_RULES } from '../../../src/game/rule-set.js';
import { scoreGame } from '../../../src/game/score.js';
import { money, percent } from '../../../src/screens/words.js';
import { dealOf } from '../../../src/table/views.js';
import { databases } from '../../store/databases.js';
import { Rig } from '../rig.js';

describe.each(databases('whole games'))('a game on $name', (db) => {
  it('runs from the lobby to the reveal, across a restart, and stores every step', async () => {
    const rig = await Rig.start({ store: await db.open() });
    const [a, b, c] = await rig.trio();
    const { game, id } = await rig.table();
    expect(a.text).toContain(`red ${money(amountOf(game.chairs[0].values, 'red'))}`);
    await a.select(0, 'green-red');
    await a.select(1, '1');
    await a.select(2, '5');
    await a.press('Send 1 green for 5 red');
    await b.press('Accept');
    await rig.restart(10 * MINUTE);
    await c.press('Decline');
    expect(rig.publicText).toContain(`Traded with ${b.sender.name}.`);
    await rig.playOut([a, b, c]);

    const ended = await rig.table();
    const { scaledSurplus } = scoreGame(dealOf(ended.game), ended.game.turns, STANDARD_RULES);
    expect(rig.publicText).toContain(`${percent(scaledSurplus ?? 0)} of the optimum`);
    expect(a.text).toContain('Your review');
    const types = new Set((await rig.events(id)).map(({ type }) => type));
    expect([...types]).toEqual(
      expect.arrayContaining(['dealt', 'delivered', 'drafted', 'moved', 'resolved', 'appraised']),
    );
    expect(ended.game.decisions.filter(({ made }) => made?.actor === 'timeout')).toEqual([]);
    expect(await rig.world.store.streams.due(rig.clock.now() + HOUR, ['discord'])).toEqual([]);
  });

  it('makes one trade of two accepts at once, one of them doubled', async () => {
    const rig = await Rig.start({ store: await db.open() });
    const [a, b, c] = await rig.trio();
    await a.type('/chips offer 1 green for 9 red');
    const [first, second] = [b.need('Accept'), c.need('Accept')];
    await Promise.all([b.click(first), c.click(second), b.click(first)]);
    const { game, id } = await rig.table();
    expect((await rig.events(id)).filter(({ type, move }) => type === 'moved' && move.accept)).toHaveLength(2);
    expect(game.turns).toHaveLength(1);
    expect([1, 2]).toContain(game.turns[0].partner);
  });
});

describe('opening a table', () => {
  it('starts at once with two bots, which move within a second', async () => {
    const rig = await Rig.start();
    const user = rig.user('Alpha');
    await user.type('/chips play BOTS=2 Colours=4');
    expect(user.text).toContain('Your private values');
    expect(user.text).toContain('🟣 purple');
    const before = (await rig.table()).game.decisions.filter(({ made }) => made).length;
    await user.idleMove();
    await rig.pass(SECOND);
    expect((await rig.table()).game.decisions.filter(({ made }) => made?.actor === 'bot').length).toBeGreaterThan(
      before,
    );
  });

  it('lets only someone at the table fill it with bots', async () => {
    const rig = await Rig.start();
    const [host, stranger] = [rig.user('Alpha'), rig.user('Stranger')];
    await host.type('/chips play');
    expect(await stranger.press('Fill with bots')).toContain('You are not at that table');
    await host.press('Fill with bots');
    expect((await rig.table()).game.chairs.filter(({ person }) => person === null)).toHaveLength(2);
    expect(await stranger.type('/chips accept')).toContain('You are not in a game');
  });

  it('seats three of four who press Join together', async () => {
    const rig = await Rig.start();
    await rig.user('Host').type('/chips play');
    const users = ['A', 'B', 'C'].map((name) => rig.user(name));
    const join = users[0].need('Join');
    await Promise.all(users.map((user) => user.click(join)));
    expect(users.filter((user) => user.text.includes('already started'))).toHaveLength(1);
    expect(await rig.tables()).toHaveLength(1);
  });

  it('closes a lobby that nobody fills, and frees its host', async () => {
    const rig = await Rig.start();
    const host = rig.user('Alpha');
    await host.type('/chips play');
    await rig.pass(31 * MINUTE);
    expect(rig.publicText).toContain('closed before it filled');
    expect(await host.type('/chips play bots=2')).toContain('The game is on');
  });

  it('closes a lobby that cannot be posted, and says why', async () => {
    const rig = await Rig.start();
    rig.chat.refuse = ({ kind }) => (kind === 'place' ? 'forbidden' : null);
    expect(await rig.user('Alpha').type('/chips play')).toContain('I can’t post in that channel');
    expect((await rig.tables())[0].end?.why).toBe('no_channel');
  });

  it('allows one live game and several slow ones, and asks which is meant', async () => {
    const rig = await Rig.start();
    const user = rig.user('Alpha');
    await Promise.all([user.type('/chips play bots=2'), user.type('/chips play bots=2')]);
    expect(user.text).toContain('You already have a live game');
    for (const _ of ['first', 'second']) {
      await rig.pass(SECOND);
      await user.type('/chips play bots=2 pace=slow');
    }
    const [live, slow] = await rig.tables();
    await user.type('/delegate game');
    await rig.pass(MINUTE);
    expect((await rig.tables()).map(({ id, end }) => (end ? id : null))).toEqual([live.id, null, null]);
    expect(await user.type('/delegate game')).toContain('Which game?');

    const thread = rig.publicMessages.filter(({ card }) => JSON.stringify(card).includes(slow.id)).at(-1)?.place;
    await user.type('/delegate game', thread);
    await rig.pass(MINUTE);
    expect((await rig.tables()).map(({ end }) => end !== null)).toEqual([true, true, false]);
  });

  it('brings everyone who presses Rematch to one new table', async () => {
    const rig = await Rig.start();
    const users = await rig.trio('colors=2 mode=coach');
    await rig.playOut(users);
    await rig.pass(SECOND);
    const buttons = users.map((user) => user.need('Rematch'));
    await Promise.all(users.map((user, index) => user.click(buttons[index])));
    expect(await rig.tables()).toHaveLength(2);
    const { options, game } = await rig.table();
    expect(options).toMatchObject({ colors: 2, mode: 'coach' });
    expect(game.chairs.every(({ person }) => person !== null)).toBe(true);
  });
});

describe('bad input', () => {
  it.each([
    ['/chips dance', 'I don’t know'],
    ['/chips play bots=7', 'bots must be a whole number from 0 to 2'],
    ['/chips play mode=boss', 'mode must be one of'],
    ['/chips play assistant=llm', 'needs a language model'],
    ['/chips offer', 'That needs a trade'],
    ['/chips offer 11 red for 1 green', 'you hold 10'],
    ['/chips offer 1 red for 1 red', 'two different colours'],
    ['/chips offer 1 purple for 1 red', 'no purple in this game'],
    ['/chips offer 0 red for 1 green', 'whole number from 1'],
    ['/chips offer 1 pink for 1 green', '“pink” is not a colour'],
    ['/chips accept', 'no offer for you to answer'],
    ['/chips coach maybe', 'Say accept, decline, pass'],
    ['/delegate forever', 'scope must be one of'],
    ['/delegate off', 'You are in control'],
    ['/chips back', 'already have your seat'],
    ['/chips review', 'no finished game'],
    ['/chips class start', 'not hosting a class'],
  ])('%s is told "%s" and changes nothing', async (command, words) => {
    const rig = await Rig.start();
    const [a] = await rig.trio();
    const { id } = await rig.table();
    const [events, shown] = [await rig.events(id), rig.publicText];
    expect(await a.type(command)).toContain(words);
    expect(await rig.events(id)).toEqual(events);
    expect(rig.publicText).toBe(shown);
  });

  it('refuses a stale button, a stranger’s click, another server’s click and a made-up id', async () => {
    const rig = await Rig.start();
    const [a, b] = await rig.trio();
    const pass = a.need('Pass');
    expect(await rig.user('Stranger').click(pass)).toContain('not at that table');
    expect(await rig.user(a.sender.name, { space: 'elsewhere' }).click(pass)).toContain('no longer exists');
    expect(await b.click(pass)).toContain('not your turn to offer');
    expect(await a.click({ ...pass, id: 't:x:send:9999:pass' })).toContain('don’t know that button');
    await a.click(pass);
    expect(await a.click(pass)).toContain('from an earlier turn');
    expect((await rig.table()).game.turns).toHaveLength(1);
  });

  it.each([
    ['10 green for 1 red', 'loses you money'],
    ['1 green for 11 red', 'nobody can accept'],
  ])('warns before sending %s, and sends it when told to', async (trade, warning) => {
    const rig = await Rig.start();
    const [a] = await rig.trio();
    expect(await a.type(`/chips offer ${trade}`)).toContain(warning);
    expect(await a.pending()).not.toBeNull();
    await a.press('Send anyway');
    expect((await rig.table()).game.decisions[0].made?.actor).toBe('player');
  });
});

describe('clocks', () => {
  it('gives 90 s to offer and 45 s to answer, with 2 s of grace, and shows a timeout as any pass or decline', async () => {
    const rig = await Rig.start();
    const [a, b] = await rig.trio();
    expect(a.last).toContain('By 09:01:30');
    await rig.pass(91 * SECOND);
    expect(await a.pending()).not.toBeNull();
    await rig.pass(SECOND);
    expect(a.text).toContain('Time ran out, so you passed');
    await b.type('/chips offer 1 green for 9 red');
    await rig.pass(46 * SECOND);
    expect((await rig.table()).game.turns).toHaveLength(1);
    await rig.pass(SECOND);
    expect((await rig.table()).game.turns).toHaveLength(2);
    expect(rig.publicText).toContain(`${a.sender.name} passed.`);
    expect(rig.publicText).not.toMatch(/time ran|timeout|missed/i);
  });

  it('does not take a typed answer that came just too late as the answer to the next offer', async () => {
    const rig = await Rig.start();
    const [first, second, slow] = await rig.trio();
    const offer = async (user: typeof first) => {
      await user.type('/chips offer 1 green for 1 red');
      if ((await user.pending())?.draft) await user.press('Send anyway');
    };
    await offer(first);
    await second.press('Decline');
    await rig.pass(47 * SECOND);
    await offer(second);
    expect(await slow.type('/chips accept')).toContain('Time ran out on that offer');
    expect((await slow.pending())?.turn).toBe(1);
    await rig.pass(5 * SECOND);
    expect(await slow.type('/chips accept')).toContain('You accepted');
  });

  it('seats a stand-in after two misses, says so, and gives the seat back', async () => {
    const rig = await Rig.start();
    const [a, b, c] = await rig.trio();
    await rig.pass(92 * SECOND);
    await b.type('/chips offer 1 green for 9 red');
    await c.press('Decline');
    await rig.pass(47 * SECOND);
    expect(rig.publicText).toContain(`${a.sender.name} is away, so a stand-in takes the seat.`);
    await c.type('/chips offer 1 green for 9 red');
    await rig.pass(SECOND);
    await b.press('Decline');
    expect((await rig.table()).game.decisions.find(({ turn, seat }) => turn === 2 && seat === 0)?.made?.actor).toBe(
      'stand_in',
    );
    await a.press('I’m back');
    await a.press('Pass');
    expect(rig.publicText).toContain(`${a.sender.name} is back.`);
  });

  it('finishes a game that everyone leaves, and lets them start another', async () => {
    const rig = await Rig.start();
    const users = await rig.trio();
    for (const user of users) expect(await user.type('/chips leave')).toContain('a stand-in is playing');
    await rig.pass(SECOND);
    expect(await users[0].type('/chips play')).toContain('You are at the table');
    await rig.pass(MINUTE);
    expect((await rig.tables())[0].end?.why).toBe('finished');
  });

  it('gives a slow game 12 hours, with one reminder', async () => {
    const rig = await Rig.start();
    const [a] = await rig.trio('pace=slow');
    await rig.pass(12 * HOUR - MINUTE);
    expect(a.text.match(/It is your move/g)).toHaveLength(1);
    expect(await a.pending()).not.toBeNull();
    await rig.pass(70 * SECOND);
    expect(await a.pending()).toBeNull();
  });

  it('starts the clock at delivery, however long that takes', async () => {
    const rig = await Rig.start();
    rig.chat.refuse = ({ kind }) => (kind === 'dm' ? 'retry' : null);
    const [a] = await rig.trio();
    await rig.pass(10 * MINUTE);
    rig.chat.refuse = () => null;
    await rig.pass(89 * SECOND);
    expect((await a.pending())?.delivery?.route).toBe('dm');
  });

  it.each(['a restart', 'an outage'])('grants fresh time after %s', async (cause) => {
    const rig = await Rig.start();
    const [a] = await rig.trio();
    await rig.pass(80 * SECOND);
    if (cause === 'a restart') await rig.restart(10 * MINUTE);
    else {
      rig.chat.online = false;
      await rig.pass(10 * MINUTE);
      rig.chat.online = true;
    }
    await rig.pass(89 * SECOND);
    expect(await a.pending()).not.toBeNull();
    await rig.pass(5 * SECOND);
    expect(await a.pending()).toBeNull();
  });
});

describe('closed DMs', () => {
  it('change nothing in the thread when it is a Delegate’s report that fails', async () => {
    const rig = await Rig.start();
    const [first, ...others] = await rig.trio();
    await first.type('/delegate game');
    rig.chat.refuse = (to) => (to.kind !== 'place' && to.userId === first.sender.userId ? 'forbidden' : null);
    await rig.playOut(others);
    expect(rig.publicMessages.filter(({ card }) => card.pings)).toHaveLength(1);
  });

  it('in mid-game bring a call only once a Delegate would have moved, and cost the player no time', async () => {
    const rig = await Rig.start();
    const [first, second] = await rig.trio();
    rig.chat.refuse = (to) => (to.kind !== 'place' && to.userId === second.sender.userId ? 'forbidden' : null);
    await first.press('Pass');
    await rig.pass(92 * SECOND);
    expect(rig.publicMessages.at(-1).card.pings).toBeUndefined();
    expect((await second.pending()).clock).toBeNull();
    await rig.pass(3 * SECOND);
    expect(rig.publicMessages.at(-1).card.pings).toHaveLength(3);
    expect((await second.pending()).delivery.route).toBe('beacon');
  });

  it('calls all three in the thread, and the player finishes through private replies', async () => {
    const rig = await Rig.start({ random: seeded(4) });
    rig.chat.refuse = (to) => (to.kind !== 'place' && to.userId === 'alpha' ? 'forbidden' : null);
    const users = await rig.trio();
    const shy = users.find(({ sender }) => sender.userId === 'alpha') ?? users[0];
    while ((await rig.table()).end === null) {
      if (await shy.pending()) {
        const call = rig.publicMessages.at(-1);
        expect(call?.card.pings?.toSorted()).toEqual(['alpha', 'beta', 'gamma']);
        expect((await shy.pending())?.delivery?.route).toBe('beacon');
        await shy.press('Show my card');
      }
      for (const user of [shy, ...users.filter((each) => each !== shy)]) {
        if ((await user.pending())?.kind === 'offer' && user !== shy) await user.type('/chips offer 1 green for 9 red');
        else if (await user.pending()) await user.idleMove();
        else continue;
        break;
      }
    }
    const { game } = await rig.table();
    expect(new Set(game.decisions.map(({ made }) => made?.actor))).toEqual(new Set(['player', 'forced']));
  });
});
