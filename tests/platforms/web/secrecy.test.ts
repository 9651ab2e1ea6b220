/** Hold the public moves fixed, change what is private, and neither a byte on a guest's socket nor its time may change. */
import { expect, it } from 'vitest';
import { seeded } from '../../../src/base/random.js';
import { SECOND } from '../../../src/base/time.js';
import { issuePass } from '../../../src/bot/context/guests/passes.js';
import { type Deal, dealValues } from '../../../src/game/deal.js';
import type { Move } from '../../../src/game/offer.js';
import { STANDARD_RULES } from '../../../src/game/rule-set.js';
import { bySeat, SEATS } from '../../../src/game/seat.js';
import { moveButtonId, turnButtonId } from '../../../src/screens/ids/table-ids.js';
import { CASUAL } from '../../../src/table/events.js';
import { tableOptions } from '../../../src/table/options.js';
import { pendingDecisions } from '../../../src/table/state.js';
import { WebRig } from './web-rig.js';

const ID = 'table-x7';
type Made = { turn: number; seat: number; move: Move; at: number };

/** Seat 0 watches. With no `moves`, the others delegate. With them, they ask for help and then make those moves by hand. */
async function play(deal: Deal, moves: Made[] | null) {
  // A constant draw: the first of two who accept wins in every run.
  const rig = new WebRig({}, { random: () => 0.25 });
  await rig.boot();
  const guests = SEATS.map(() => rig.stranger());
  const people = bySeat((seat) => `person${seat}`);
  for (const seat of SEATS) {
    await rig.world.store.people.meet(
      { platform: 'web', space: 'web', userId: `user${seat}` },
      `Name${seat}`,
      people[seat],
    );
    guests[seat].cookies.set('chiptable-seat', await issuePass(rig.services, 'seat', { personId: people[seat] }));
    await guests[seat].connect();
  }
  const frames: string[] = [];
  guests[0].on('frame', (frame) => frames.push(`${rig.clock.now()} ${frame}`));
  await rig.services.tables.act(ID, {
    kind: 'open',
    id: ID,
    venue: { platform: 'web', space: 'web', place: { channel: people[0] } },
    options: tableOptions({ assistant: { policy: 'bayesian', style: 'balanced', fixedBudget: false } }),
    bots: 0,
    as: CASUAL,
    people,
    given: { deal, seats: people, luck: [11, 22, 33] },
  });
  await rig.settle();
  const click = async (seat: number, id: string) => {
    await guests[seat].send({ type: 'click', ref: guests[seat].current.ref, id }, id.replaceAll(':', '_'));
    await rig.settle();
  };
  const passUntil = async (time: number) => {
    while (rig.clock.step(time)) await rig.settle();
  };
  if (moves === null) for (const seat of [1, 2]) await guests[seat].say('/delegate game');

  for (let table = await rig.table(); table.end === null; table = await rig.table()) {
    const due = pendingDecisions(table).filter(({ seat }) => seat === 0 || moves !== null);
    const scripted = due.map((each) => ({
      ...each,
      made: moves?.find(({ turn, seat }) => turn === each.turn && seat === each.seat),
    }));
    const [next] = scripted.sort((a, b) => (a.made?.at ?? 0) - (b.made?.at ?? 0));
    if (next === undefined) {
      rig.clock.step(rig.clock.now() + SECOND);
      await rig.settle();
      continue;
    }
    await passUntil(next.made?.at ?? next.openedAt + 1);
    await click(next.seat, turnButtonId(ID, next.turn, 'advise'));
    const advised = pendingDecisions(await rig.table()).find(({ seat }) => seat === next.seat).advice.thought.choice
      .move;
    const move = next.made?.move ?? advised;
    if (next.seat !== 0) await click(next.seat, moveButtonId(ID, next.turn, 'coach', move));
    await click(next.seat, moveButtonId(ID, next.turn, 'force', move));
  }
  const { game } = await rig.table();
  await rig.stop();
  const made = game.decisions.flatMap(({ turn, seat, made }) =>
    made && made.actor !== 'forced' ? [{ turn, seat, ...made }] : [],
  );
  const reveal = frames.findIndex((frame) => frame.includes('Game over'));
  return { before: frames.slice(0, reveal), reveal: frames[reveal], made };
}

it('a guest’s socket carries the same bytes at the same times, whatever the others’ values and use of AI', async () => {
  const [deal, other] = [1, 101].map((seed) => dealValues(seeded(seed), 3, STANDARD_RULES));
  const delegated = await play(deal, null);
  const byHand = await play([deal[0], other[1], other[2]], delegated.made);
  expect(new Set(delegated.made.map(({ actor }) => actor))).toEqual(new Set(['player', 'delegate']));
  expect(new Set(byHand.made.map(({ actor }) => actor))).toEqual(new Set(['player']));
  expect(delegated.before.filter((frame) => frame.includes('"type":"board"')).length).toBeGreaterThan(9);
  expect(byHand.before).toEqual(delegated.before);
  expect(byHand.reveal).not.toEqual(delegated.reveal);
});
