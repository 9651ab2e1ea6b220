/** A puzzle, its solution and a tip show nothing that their seat could not know. */
import { expect, it } from 'vitest';
import { tipOf } from '../../../src/analysis/tip.js';
import { seeded } from '../../../src/base/random.js';
import { dealValues } from '../../../src/game/deal.js';
import { STANDARD_RULES } from '../../../src/game/rule-set.js';
import { mistakeKey, puzzleButtonId } from '../../../src/screens/ids/practice-ids.js';
import { CASUAL } from '../../../src/table/events.js';
import { tableOptions } from '../../../src/table/options.js';
import { answerAll, Lesson } from '../class/class-rig.js';
import { Rig } from '../rig.js';

const [DEAL, OTHER] = [1, 2].map((seed) => dealValues(seeded(seed), 3, STANDARD_RULES));

/** The public moves are fixed. With `helped`, the others also ask the AI, and the loser of each draw had accepted. */
async function puzzlesOf(deal, helped: boolean) {
  const rig = await Rig.start({ effort: 0.05, random: () => 0.25 });
  const users = ['Ann', 'Bob', 'Cy'].map((name) => rig.user(name));
  const people = ['p0', 'p1', 'p2'];
  for (const [seat, { sender }] of users.entries())
    await rig.world.store.people.meet(sender, sender.name, people[seat]);
  const venue = { platform: 'discord', space: 'guild', place: null };
  const given = { deal, seats: people, luck: [1, 2, 3] };
  await rig.services.tables.act('t', {
    kind: 'open',
    id: 't',
    venue,
    options: tableOptions(),
    people,
    bots: 0,
    as: CASUAL,
    given,
  });
  const act = async (seat: number, action) => {
    expect((await rig.services.tables.act('t', { kind: 'player', person: people[seat], action })).refusal).toBeNull();
    await rig.bot.idle();
  };
  const offer = { give: { color: 'green', count: 2 }, get: { color: 'red', count: 1 } };
  for (let turn = 0; turn < 9; turn += 1) {
    if (helped && turn % 3 !== 0) await act(turn % 3, { kind: 'advise', turn });
    await act(turn % 3, { kind: 'move', turn, move: { offer }, warned: true });
    for (const seat of [0, 1, 2].filter((each) => each !== turn % 3)) {
      const accept = turn % 3 === 0 && (seat === 1 || helped);
      await act(seat, { kind: 'move', turn, move: { accept }, warned: true });
    }
  }
  const [watcher] = users;
  const seen = [];
  while (!(await watcher.type('/chips practice mistakes')).includes('None of your own')) {
    seen.push(watcher.inbox.at(-1).card);
    await watcher.press('Show the answer');
    seen.push(watcher.inbox.at(-1).card);
  }
  const table = await rig.table();
  return { seen, tip: tipOf(table, 0), turns: table.game.turns };
}

it('changes no puzzle, solution or tip with the others’ values, hidden answers or use of AI', async () => {
  const first = await puzzlesOf(DEAL, false);
  expect(first.seen.length).toBeGreaterThanOrEqual(6);
  expect(await puzzlesOf([DEAL[0], OTHER[1], OTHER[2]], true)).toEqual(first);
  // The reader's own values do show, so the comparison can fail.
  expect((await puzzlesOf(OTHER, false)).seen).not.toEqual(first.seen);
});

it('yields no puzzle or progress from a class game until its review is open, and none from another’s moves', async () => {
  const brief = { quiz: [], survey: [], ratings: [], closing: [], modes: ['advisor'], advice: 'request' };
  const lesson = await Lesson.started(3, '', brief, { effort: 0.05 });
  await lesson.playToPoll();
  const [user] = lesson.students;
  const [{ id }, seat] = [await user.table(), await user.seat()];
  const retry = (turn: number) =>
    user.click({ message: user.inbox[0], id: puzzleButtonId(mistakeKey(id, turn), 'open') });
  expect(await retry(seat)).toContain('not open to you');
  expect(await user.type('/chips practice mistakes')).toContain('None of your own moves');
  expect(await user.type('/chips stats')).not.toContain('per unaided move');
  for (const student of lesson.students) await answerAll(student);
  expect(await retry(seat)).toContain(`Retry · Turn ${seat + 1}`);
  expect(await user.type('/chips stats')).toContain('per unaided move');
  const stranger = lesson.rig.user('Host');
  expect(
    await stranger.click({ message: stranger.inbox[0], id: puzzleButtonId(mistakeKey(id, seat), 'open') }),
  ).toContain('not open to you');
});

it('yields no puzzle from a shared deal while another table is still playing it', async () => {
  const slow = { offerSeconds: 3600, answerSeconds: 3600 };
  const brief = { quiz: [], survey: [], ratings: [], closing: [], modes: ['none'], deals: 'shared', ...slow };
  const lesson = await Lesson.started(6, '', brief, { effort: 0.05 });
  const quick = await lesson.tableOf(lesson.students[0]);
  await lesson.playUntil(async () => (await quick[0].table()).end, quick);
  for (const user of quick) await answerAll(user);
  expect(await quick[0].type('/chips practice mistakes')).toContain('None of your own moves');
  await lesson.playOut();
  expect(await quick[0].type('/chips practice mistakes')).toContain('Retry · ');
});
