/** Hold the public moves fixed, change what is private, and nothing that others see may change. */

import { describe, expect, it } from 'vitest';
import type { Model } from '../../../src/agents/model.js';
import { seeded } from '../../../src/base/random.js';
import { SECOND } from '../../../src/base/time.js';
import { type Deal, dealValues } from '../../../src/game/deal.js';
import type { Move } from '../../../src/game/offer.js';
import { STANDARD_RULES } from '../../../src/game/rule-set.js';
import { bySeat, SEATS, type Seat } from '../../../src/game/seat.js';
import { moveButtonId } from '../../../src/screens/ids/table-ids.js';
import { tableOptions } from '../../../src/table/options.js';
import { pendingDecisions } from '../../../src/table/state.js';
import { sized } from '../../size.js';
import { DAWN, Rig } from '../rig.js';

const ID = 'table-x7';
const WATCHER: Seat = 0;

interface Made {
  turn: number;
  seat: Seat;
  move: Move;
  at: number;
}

interface Setting {
  deal: Deal;
  /** Seats that hand the game to their Delegate. The others replay `moves`. */
  delegates: Seat[];
  moves: Made[];
  closedDms: boolean;
  /** Seats that also ask for a hint, the Advisor, its reasons and the Coach before each move. */
  consulting?: Seat[];
}

/** Plays one game, and gives all that the public, the watcher and the watcher's model were shown before the reveal. */
async function play({ deal, delegates, moves, closedDms, consulting = [] }: Setting) {
  const prompts: string[] = [];
  const model: Model = {
    name: 'listener',
    async complete({ prompt, system }) {
      prompts.push(system + prompt);
      return { text: null, failure: 'unavailable', latencyMs: 0, inputTokens: null, outputTokens: null };
    },
  };
  // A constant draw: the first of two who accept wins in every run.
  const rig = await Rig.start({ model, random: () => 0.25 });
  const users = SEATS.map((seat) => rig.user(`Name${seat}`));
  if (closedDms) rig.chat.refuse = (to) => (to.kind !== 'place' && to.userId === 'name1' ? 'forbidden' : null);
  for (const [seat, { sender }] of users.entries())
    await rig.world.store.people.meet({ ...sender, space: 'guild' }, sender.name, `person${seat}`);
  const options = tableOptions({ assistant: { policy: 'hybrid', style: 'balanced', fixedBudget: false } });
  const venue = { platform: 'discord', space: 'guild', place: { channel: 'stage' } };
  const people = bySeat((seat) => `person${seat}`);
  const events = [
    { type: 'opened', at: DAWN, id: ID, venue, options, bots: 0, kind: 'casual', rules: STANDARD_RULES, lesson: null },
    { type: 'dealt', at: DAWN, people, aliases: ['', '', ''], values: deal, luck: [11, 22, 33] },
  ];
  const identity = { id: ID, kind: 'table', platform: 'discord', space: 'guild', classId: null } as const;
  await rig.world.store.streams.append({
    ...identity,
    expectedVersion: 0,
    at: DAWN,
    events,
    newMembers: people,
    endedAt: null,
  });

  const shown: Record<string, string[]> = { public: [], watcher: [] };
  const refs = new Map<string, number>();
  let revealed = false;
  rig.chat.listen(({ ref, reader, card }) => {
    revealed ||= card.title?.startsWith('Game over') ?? false;
    const audience = reader === null ? 'public' : reader === `name${WATCHER}` ? 'watcher' : null;
    if (revealed || audience === null) return;
    refs.set(ref, refs.get(ref) ?? shown[audience].length);
    shown[audience].push(JSON.stringify({ at: rig.clock.now(), message: refs.get(ref), card }));
  });
  await rig.restart();
  for (const seat of delegates) await users[seat].type('/delegate game');

  const click = (seat: Seat, id: string) =>
    users[seat].click({
      id,
      message: users[seat].inbox.findLast(({ card }) => card.title?.startsWith('Turn')) ?? rig.publicMessages[0],
    });
  const random = seeded(5);
  for (let table = await rig.table(); table.end === null; table = await rig.table()) {
    const due = pendingDecisions(table).filter(({ seat }) => !delegates.includes(seat));
    const scripted = due.map((each) => ({
      ...each,
      made: moves.find(({ turn, seat }) => turn === each.turn && seat === each.seat),
    }));
    const next = scripted.sort((a, b) => (a.made?.at ?? 0) - (b.made?.at ?? 0))[0];
    if (next === undefined) {
      rig.clock.step(rig.clock.now() + SECOND);
      await rig.bot.idle();
      continue;
    }
    await rig.pass((next.made?.at ?? next.openedAt + 1) - rig.clock.now());
    if (next.seat === WATCHER || consulting.includes(next.seat))
      for (const help of ['hint', 'advise', 'why']) await users[next.seat].type(`/chips ${help}`);
    const suggested = (await users[next.seat].pending())?.advice?.thought.choice.move;
    const move = next.made?.move ?? (next.kind === 'offer' ? suggested : undefined) ?? { accept: random() < 0.5 };
    if (consulting.includes(next.seat)) await click(next.seat, moveButtonId(ID, next.turn, 'coach', move));
    await click(next.seat, moveButtonId(ID, next.turn, 'force', move));
  }
  const { game } = await rig.table();
  const made = game.decisions.flatMap(({ turn, seat, made }) =>
    made && made.actor !== 'forced' ? [{ turn, seat, ...made }] : [],
  );
  const own = (await rig.world.store.modelCalls.list(ID))
    .filter(({ seat }) => seat === WATCHER)
    .map(({ prompt }) => prompt);
  return { seen: { ...shown, prompts: own }, made, turns: game.turns, prompts };
}

describe.each(sized([1, 3], [1, 2, 3]))('on deal %i', (seed) => {
  const closedDms = seed === 3;
  const deal = dealValues(seeded(seed), 3, STANDARD_RULES);
  const other = dealValues(seeded(seed + 100), 3, STANDARD_RULES);
  const redrawn = bySeat((seat) => (seat === WATCHER ? deal : other)[seat]);

  it('nothing shown changes when the others’ values are redrawn and people take their Delegates’ place', async () => {
    const delegated = await play({ deal, delegates: [1, 2], moves: [], closedDms });
    const byHand = await play({ deal: redrawn, delegates: [], moves: delegated.made, closedDms, consulting: [2] });
    expect(new Set(delegated.made.map(({ actor }) => actor))).toEqual(new Set(['player', 'delegate']));
    expect(new Set(byHand.made.map(({ actor }) => actor))).toEqual(new Set(['player']));
    expect(byHand.turns).toEqual(delegated.turns);
    expect(delegated.seen.watcher.length).toBeGreaterThan(20);
    for (const shown of [/Hint: /, /probably values/, /Expected gains by the end/, /should earn|would need|Offering/])
      expect(delegated.seen.watcher.join()).toMatch(shown);
    expect(delegated.seen.prompts.join()).toContain("The planner's reason");
    expect(delegated.seen.prompts.length).toBeGreaterThan(2);
    expect(byHand.seen).toEqual(delegated.seen);
    expect([...delegated.prompts, ...byHand.prompts].join()).not.toMatch(/name\d|person\d|guild|table-x7/i);
  });

  it('the watcher’s own cards do change with their own values, so the comparison can fail', async () => {
    const first = await play({ deal, delegates: [1, 2], moves: [], closedDms });
    const second = await play({ deal: other, delegates: [], moves: first.made, closedDms });
    expect(second.seen.public).toEqual(first.seen.public);
    expect(second.seen.watcher).not.toEqual(first.seen.watcher);
  });
});

it('hides the other answer when a trade happens', async () => {
  const offer = { give: { color: 'green', count: 1 }, get: { color: 'red', count: 1 } } as const;
  const script = (accept: boolean): Made[] =>
    Array.from({ length: 9 }, (_, turn) => ({
      turn,
      seat: (turn % 3) as Seat,
      move: { offer: turn === 0 ? offer : null },
      at: DAWN + turn * 10 * SECOND + 1,
    })).concat([
      { turn: 0, seat: 1, move: { accept: true }, at: DAWN + 2 * SECOND },
      { turn: 0, seat: 2, move: { accept }, at: DAWN + 3 * SECOND },
    ] as never);
  const setting = { deal: dealValues(seeded(1), 3, STANDARD_RULES), delegates: [], closedDms: false };
  const [accepted, declined] = [
    await play({ ...setting, moves: script(true) }),
    await play({ ...setting, moves: script(false) }),
  ];
  expect(accepted.turns[0].partner).toBe(1);
  expect(accepted.seen).toEqual(declined.seen);
});
