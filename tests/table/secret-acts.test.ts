import { expect, it } from 'vitest';
import { seeded } from '../../src/base/random.js';
import { maySeeReview } from '../../src/classroom/views.js';
import { decideTable } from '../../src/table/decide.js';
import { CASUAL } from '../../src/table/events.js';
import { evolveTable } from '../../src/table/evolve.js';
import { tableOptions } from '../../src/table/options.js';
import { privateView, publicView } from '../../src/table/views.js';
import { trade } from '../agents/views.js';

const PEOPLE = ['a', 'b', 'c'];
const venue = { platform: 'discord', space: 'guild', place: null };

function after(table, command, seed = 1) {
  return decideTable(table, command, { now: 0, random: seeded(seed) }).events.reduce(evolveTable, table);
}

const act = (table, person, action, seed?) =>
  after(table, { kind: 'player', person, action: { turn: null, ...action } }, seed);
const opening = { kind: 'open', id: 't', venue, options: tableOptions(), people: PEOPLE, bots: 0, as: CASUAL };
const offered = (more = {}) =>
  act(after(null, { ...opening, given: { seats: PEOPLE }, ...more }), 'a', {
    kind: 'move',
    move: { offer: trade(1, 'green', 1, 'red') },
    warned: true,
  });
const ACCEPT = { kind: 'move', move: { accept: true } };
const partners = (table) =>
  Array.from({ length: 200 }, (_, seed) => act(act(table, 'b', ACCEPT), 'c', ACCEPT, seed).game.turns[0].partner);

it('draws fairly between two who accept, whoever was first', () => {
  expect(Math.abs(partners(offered()).filter((seat) => seat === 1).length - 100)).toBeLessThan(25);
});

it('draws the same at a daily table, whatever the live source of chance gives', () => {
  expect(new Set(partners(offered({ as: { kind: 'daily', classLink: null } }))).size).toBe(1);
});

it('opens no review of a game that is under way', () => {
  expect(maySeeReview(offered(), null, 'a', 0)).toBe(false);
  expect(maySeeReview(after(offered(), { kind: 'close', why: 'cancelled' }), null, 'a', 0)).toBe(true);
});

it.each([
  { kind: 'delegate', scope: 'turn' },
  { kind: 'delegate', scope: 'game' },
  { kind: 'advise' },
  { kind: 'coach', draft: { accept: true } },
  { kind: 'move', move: { accept: false } },
  ACCEPT,
])('changes nobody else’s view when a responder does %j', (action) => {
  const seen = (table) => [
    publicView(table, table.game),
    ...[0, 2].map((seat) => privateView(table, table.game, seat)),
  ];
  const [before, changed] = [offered(), act(offered(), 'b', action)];
  expect(changed).not.toEqual(before);
  expect(seen(changed)).toEqual(seen(before));
});
