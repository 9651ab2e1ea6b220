import { describe, expect, it } from 'vitest';
import { think } from '../../src/agents/think.js';
import { seeded } from '../../src/base/random.js';
import { STANDARD_RULES } from '../../src/game/rule-set.js';
import { decideTable } from '../../src/table/decide.js';
import { CASUAL } from '../../src/table/events.js';
import { tableOptions } from '../../src/table/options.js';
import { viewAt } from '../../src/table/state.js';
import { dealOf, revealOf } from '../../src/table/views.js';
import { Rig } from '../bot/rig.js';

const LONG = { turns: 12, startingChips: 40, greenValue: 5, privateValues: [1, 7, 300] };
const UNAIDED = tableOptions({ mode: 'none', colors: 2, emptySeat: 'passes' });
const DEAL = [10, 20, 30].map((red) => ({ green: 50, red }));
const venue = { platform: 'discord', space: 'guild', place: { channel: 'stage' } };
const opening = { kind: 'open', id: 'tgiven', venue, options: UNAIDED, people: ['a', 'b', 'c'], bots: 0, as: CASUAL };
const open = (more, seed = 1) => decideTable(null, { ...opening, ...more }, { now: 0, random: seeded(seed) });

describe('a table that is given its deal and seats', () => {
  it('draws neither, whatever its luck', () => {
    const given = { deal: DEAL, seats: ['b', null, 'a'], luck: [1, 2, 3] };
    for (const seed of [1, 2, 3, 4]) {
      const { events } = open({ people: ['a', 'b'], bots: 1, given }, seed);
      expect(events.at(-1)).toMatchObject({ type: 'dealt', values: DEAL, people: given.seats, luck: given.luck });
    }
  });

  it.each([
    [{ people: ['a'], given: { deal: DEAL } }, 'Only a full table'],
    [{ given: { seats: ['a', 'a', 'b'] } }, 'must hold the table’s people'],
    [{ given: { deal: DEAL.map((values) => ({ ...values, red: 15 })) } }, 'does not fit'],
    [{ given: { deal: DEAL.map((values) => ({ ...values, blue: 10 })) } }, 'does not fit'],
    [{ rules: LONG, people: ['a'], bots: 2 }, 'only by the standard rules'],
    [{ rules: LONG, options: tableOptions() }, 'only by the standard rules'],
  ])('refuses %j', (more, words) => {
    expect(() => open(more)).toThrow(words);
  });
});

describe('a table with rules of its own', () => {
  it('is dealt, shown, played by its buttons and scored by them, through a restart', async () => {
    const rig = await Rig.start();
    const users = ['Alpha', 'Beta', 'Gamma'].map((name) => rig.user(name));
    const meet = async ({ sender }) =>
      (await rig.services.people.meet({ ...venue, userId: sender.userId }, sender.name)).id;
    const people = await Promise.all(users.map(meet));
    await rig.services.tables.act(opening.id, { ...opening, rules: LONG, people, given: { seats: people } });
    await rig.bot.idle();
    expect(users[0].text).toContain('Turn 1 of 12');
    await users[0].type('/chips offer 35 green for 33 red');
    if (users[0].find(/anyway/)) await users[0].press(/anyway/);
    await users[1].press('Accept');
    await rig.restart();
    await rig.playOut(users);
    const table = await rig.table();
    const [a, b] = dealOf(table.game);
    expect([a.green, LONG.privateValues.includes(a.red), table.game.turns.length]).toEqual([5, true, 12]);
    expect(revealOf(table).gains).toEqual([33 * a.red - 175, 175 - 33 * b.red, 0]);
    expect(table.game.decisions.filter(({ made }) => made.actor === 'timeout')).toEqual([]);
    const question = {
      policy: 'planner',
      style: 'balanced',
      seed: 1,
      view: viewAt(table.game, table.game.decisions[0]),
    };
    expect(() => think(question)).toThrow('only by the standard rules');
  });

  it('otherwise stores the standard ones', () => {
    expect(open({}).events[0].rules).toEqual(STANDARD_RULES);
  });
});
